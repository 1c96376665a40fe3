messages:
  bad_gesture: "窗口不接受这种输入"
  closed: "浏览器已关闭"
  kept_to_site:
    "未打开 {0}，因为这个窗口只能访问该网站。请换一种登录方式，或请本机的所有者把它加入该网站的 login_origins。"
  login_elsewhere:
    "该网站的登录页在 {0}，须先由本机的所有者把它加入该网站的 login_origins"
  long_text: "窗口一次最多接受 16 KiB 的文字"
  lost: "浏览器已关闭或不再响应"
  no_apps: "这个窗口不能打开其他程序。"
  no_display: "这里没有图形界面"
  display_unreachable: "这里没有图形界面（连不上 {0}）"
  needs_window:
    text: "需要打开浏览器窗口，但{0}"
    page: "需要打开浏览器窗口，但运行工作台的电脑没有图形界面"
  needs_xvfb:
    text:
      "浏览器需要窗口，但{0}，也没有可用来创建虚拟显示器的 Xvfb。请安装 xvfb 软件包，\
      或设置 `headless: true`（有些网站会拒绝这种方式）。"
    page: "浏览器需要窗口，但本机没有图形界面。请让本机的管理员安装 xvfb 软件包。"
  call_ended: "调用已结束"
  no_files: "这个窗口不能打开、上传或下载文件。"
  not_started: "浏览器未能启动：{0} {1}"
  no_chinese_font:
    "浏览器没有中文字体，窗口和截图中的中文会显示为方框。请安装一种，\
    如 `sudo apt install fonts-noto-cjk`。"
  cannot_print_chinese:
    text: "浏览器没有中文字体，PDF 中的中文会显示成方框。请安装一种，例如 `sudo apt install fonts-noto-cjk`。"
    page: "本机没有中文字体，PDF 中的中文会显示成方框。请让本机的管理员安装 fonts-noto-cjk 软件包。"
  bad_picture: "要打印的页面中有一张图片无法显示"
  blank_page: "要打印的页面是空白的"
  command_failed: "{0} 执行失败"
  profile_in_use:
    text: "另一个进程正在使用浏览器配置 {0}"
    page: "该网站的浏览器正被某次运行或其他人使用，请等它结束后再试"
  bad_notes: "{0} 不是 JSON 对象"
  for_windows:
    text:
      "{0} 是 Windows 的浏览器，无法从 WSL 中操控。请在 WSL 里安装一个，\
      如 `sudo apt install chromium`。"
    page: "本机只有 Windows 的浏览器，无法从 WSL 中操控。请让本机的管理员在 WSL 里安装 Chromium。"
  named_for_windows:
    text:
      "{0} 是 Windows 的浏览器，无法从 WSL 中操控。请在 WSL 里安装一个，\
      如 `sudo apt install chromium`，并且不要再在 SOUNDING_BROWSER 或 browser.program 中指定它。"
    page:
      "本机指定的是 Windows 的浏览器，无法从 WSL 中操控。请让本机的管理员改用 WSL 里的 Chromium。"
  none:
    text:
      "PATH 中没有 Linux 版的 Chromium、Chrome 或 Edge。请安装一个，\
      如 `sudo apt install chromium`，或设置 SOUNDING_BROWSER。"
    page: "本机没有 Chromium、Chrome 或 Edge。请让本机的管理员安装一个。"
  cannot_run: "无法运行浏览器 {0}"
  site_says: "网站提示：{0}"
  snap_folder:
    text:
      "浏览器 {0} 是 snap 应用，只能使用主目录中非隐藏的文件夹，用不了 {1}。\
      请把 browser.profile_dir 设为这样的文件夹，或安装非 snap 的浏览器。"
    page:
      "本机的浏览器是 snap 应用，用不了存放浏览器配置的文件夹。\
      请让本机的管理员更换文件夹或浏览器。"
  snap_moved: "浏览器是 snap 应用，用不了 {0}，因此这份浏览器配置的登录状态保存在 {1}"
  no_answer: "浏览器没有响应"
  no_screenshot: "无法截图：{0}"
  off_screen: "{0} 完全不在屏幕上"
  no_virtual_display:
    text: "虚拟显示器未能启动；设置 `headless: true` 可以不用它。Xvfb {0}"
    page: "虚拟显示器未能启动。请联系本机的管理员。Xvfb {0}"
  click: "点击"
  hover: "悬停在"
  scroll: "滚动"
  fill: "填写"
  no_match: "没有可见的元素与之匹配"
  many_matches: "有 {0} 个元素与之匹配"
  disabled: "它已被禁用"
  takes_no_text: "它不能输入文字"
  moving: "它正在移动"
  opens_tab: "它会在新标签页中打开另一个网站"
  covered: "它被 <{0}> 遮住了"
  use_first: "第一个动作必须是 use"
  no_action: "没有名为“{0}”的浏览器动作"
  led_away: "网站跳转到了 {0}，这不在它允许的地址范围内"
  keeps_loading: "页面一直在加载"
  outside_origins: "{0} 不在允许的地址范围内"
  cannot_open: "打不开 {0}：{1}"
  no_history: "没有可以后退的页面"
  cannot_aim: "无法{0} {1}：{2}"
  avoided: "不会{0} {1}：它属于要避开的控件"
  typed_otherwise: "从 {0} 读回的文字与输入的不一致"
  unknown_key: "不支持按下“{0}”键"
  enter_avoided: "不会按回车：焦点在一个要避开的控件上"
