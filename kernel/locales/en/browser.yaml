messages:
  needs_window:
    page: "a browser window is needed, but the machine that runs the workbench has no display"
  needs_xvfb:
    page:
      "the browser needs a window, but this machine has no display. \
      Ask its owner to install the package xvfb."
  for_windows:
    page:
      "this machine has only a Windows browser, which cannot be driven from WSL. \
      Ask its owner to install Chromium inside WSL."
  named_for_windows:
    page:
      "this machine is set to use a Windows browser, which cannot be driven from WSL. \
      Ask its owner to use Chromium inside WSL."
  none:
    page: "this machine has no Chromium, Chrome or Edge. Ask its owner to install one."
  profile_in_use:
    page: "a run or another person is using this site's browser. Try again when that has ended"
  snap_folder:
    page:
      "this machine's browser is a snap, which cannot use the folder of the profiles. \
      Ask its owner to choose another folder or browser."
  no_virtual_display:
    page: "the virtual display did not start. Tell this machine's owner. Xvfb {0}"
