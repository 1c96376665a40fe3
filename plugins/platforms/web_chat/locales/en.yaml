title: Web chat

params:
  url: {title: Address}
  profile: {title: Browser profile}
  origins: {title: Other origins}
  login_origins: {title: Origins for logging in}
  headless: {title: No window}
  auto_calibrate: {title: Calibrate automatically}
  in_all: {title: Log in with all sites}
  layout: {title: Page layout}

messages:
  advise_window:
    page: "Sites often refuse a browser that has no window, so let this platform use one."
  advise_login:
    page: "Press Open the login window on the Platforms screen, and see to it yourself."
  advise_calibration:
    page: "Press Calibrate for {0} on the Platforms screen."
  advise_new_chat:
    page: "Give the platform an address that starts a new one."
  bad_profile:
    page: "Give a name, not a path"
  unknown_command:
    page: "A web chat can only be logged in to"
  bad_notes:
    page: "The calibration that is saved in the profile {0} is damaged. Ask whoever runs the \
      workbench to mend it."
