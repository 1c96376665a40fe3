title: 网页版对话
summary: 在你自己的浏览器中向 AI 助手的网页版提问。

params:
  url: {title: 网址, help: 打开后即开始新对话的网址。}
  profile: {title: 浏览器配置, help: 保存登录状态的文件夹的名称。默认为主机名和端口。}
  origins: {title: 其他可访问的站点, help: 页面还可以跳转到的站点地址。}
  login_origins: {title: 登录时可访问的站点, help: 只有在工作台中登录时才可以跳转到的站点地址。}
  headless: {title: 不打开窗口, help: 网站可能拒绝没有窗口的浏览器。默认沿用实验的浏览器设置。}
  auto_calibrate: {title: 自动校准, help: 页面布局不再适用时，是否在运行中自动校准一次。}
  in_all: {title: 随全部网站一起登录, help: 运行 sounding init-profile all 时是否包含该网站。}
  layout: {title: 页面布局, help: 页面上各元素的位置。校准的结果会覆盖其中的对应项。}

presets:
  chatgpt: {summary: ChatGPT 网页版。}
  deepseek: {summary: DeepSeek 网页版。}
  doubao: {summary: 豆包网页版。}
  kimi: {summary: Kimi 网页版。}
  qianwen: {summary: 千问网页版。}
  web_chat: {summary: 任何网页版对话，给出网址并校准后即可使用。}
  yuanbao: {summary: 元宝网页版。}

messages:
  # chat_page
  challenge: "网站要求安全验证"
  advise_window:
    text: "网站常常拒绝没有窗口的浏览器，请删去 `headless: true`。"
    page: "网站常常拒绝没有窗口的浏览器，请让该平台打开窗口运行。"
  advise_own_browser: "请看看你自己的浏览器能否打开该地址。"
  at_address: "访问 {1} 时，{0}"
  screenshot: "页面截图保存在 {}"
  no_screenshot: "未能截图：{}"
  http_error: "网站返回了 HTTP {}"
  advise_login:
    text: "请运行 `sounding init-profile {}`；如果该网站是在实验中配置的，请加上 --config。"
    page: "请在“平台与登录”页点击“打开登录窗口”，由你本人处理。"
  advise_calibration:
    text: "请运行 `sounding init-profile {} --calibrate`；如果该网站是在实验中配置的，请加上 \
      --config。"
    page: "请在“平台与登录”页点击 {0} 的“校准”。"

  # conversation
  thinks_in_quick_mode: "快速模式下仍开着深度思考，且不知道它的开关在哪里"
  input_moved: "输入框不在页面布局所记的位置"
  no_layout: "还不知道该网站的页面布局"
  old_conversation: "网站重新打开了旧的对话"
  advise_new_chat:
    text: "请给出能开始新对话的 `url`，或给出 `layout.new_chat`。"
    page: "请把该平台的网址改为能开始新对话的地址。"
  not_sent: "问题已输入，但页面没有发送"

  # layout
  bad_layout: "“{}”必须{}"
  be_one_of: "是以下之一：{}"
  be_text: "是文本"
  be_flag: "是 true 或 false"
  be_whole: "是整数"
  be_duration: "在 1 到 3,600,000 毫秒之间"
  be_list: "是列表"
  be_map: "是映射"
  have_on_or_off: "有“on”或“off”，且只能有一个"
  have_url: "有“url_contains”"
  have_url_and_parameter: "有“url_contains”和“parameter”"

  # login
  shows_login_wall: "网站要求登录。"
  shows_challenge: "网站要求安全验证。"
  shows_no_input: "页面上没有可以输入问题的地方。"
  shows_http_error: "网站返回了 HTTP {}。"

  # modes
  switch_stuck: "它的开关设置后没有保持住"
  switch_absent: "页面上没有它的开关"
  mode_not_offered: "菜单中没有这一项，可能是当前所选的模型不支持"
  deep_unconfirmed: "无法确认处于深度思考模式：{}"
  quick_unconfirmed: "无法确认处于快速模式：{}"
  switch_unknown: "不知道它的开关在哪里"
  search_stuck: "联网搜索的开关打开后没有保持住"

  # plugin
  bad_address: "请填写形如 https://chat.example.com/ 的地址，主机名用小写字母，且不含用户名"
  not_for_judges: "评判器不能使用网页版对话；请给它一个 API，例如 deepseek-api"
  bad_profile:
    text: "“profile”是名称，不是文件路径；另见 browser.profile_dir"
    page: "请填写名称，而不是文件路径"
  unknown_command:
    text: "网页版对话只有 init-profile 这一个命令"
    page: "网页版对话只支持登录这一项操作"
  login_cleared: "登录状态已清除。"
  calibrating: "{}。遇到这种情况，运行会按该网站的提问节奏自动校准。"
  bad_notes:
    text: "在浏览器配置 {} 的 sounding-notes.json 中，{}。请修正或删除该文件。"
    page: "浏览器配置 {0} 中保存的校准结果已损坏。请联系工作台的管理员处理。"
  after_question: "提问之后，{}"

  # reply
  broken_off: "回答中断了"
  no_answer: "网站没有给出回答"
  answer_moved: "页面布局所记的位置上没有出现回答"
  no_ending: "页面始终没有显示回答已结束"
  withdrawn: "网站撤回了回答"
  turn_moved: "这轮对话不在页面布局所记的位置"
  kept_without_screenshot: "回答已保存，但没有截图：{}"

  # calibration/calibrate
  probing: "正在提问，以查看回答出现在哪里"
  stuck_in_deep_mode: "网站被设为先思考再回答，而{}"
  calibrated: "校准完成，并已用另一个问题验证。"
  goes_by_quiet: "页面不显示回答何时结束，所以每个回答都要等页面静止 {} 秒。"
  one_paragraph: "验证时的回答只有一段。"
  deep_works: "深度思考模式可用。"
  deep_unavailable: "深度思考模式不可用：{}。"
  search_works: "联网搜索的开关可用。"
  no_search_switch: "没有找到联网搜索的开关。"
  no_source_list: "页面上没有找到信源列表。"
  controller_failed: "无法询问辅助校准的模型：{}"
  layout_fits: "页面布局仍然适用。"
  learned: "已学到：{}。"
  removed: "因过时而移除：{}。"
  trying_deep: "正在尝试深度思考模式"
  proof_read_early: "第二个回答尚未结束就被读取了"
  deep_read_early: "它的回答尚未结束就被读取了"
  proving_deep: "正在验证深度思考模式"
  proving: "正在用另一个问题验证页面布局"
  proof_refused: "网站拒绝回答"
  proof_lacks_word: "第二个回答中没有出现测试词"
  proof_moved: "第二个回答出现的位置与第一个不同"
  calibration_failed: "校准失败，没有保存任何内容：{}"

  # calibration/markup
  turn_not_told: "无法把 AI 助手的发言与页面的其余部分区分开"
  body_not_told: "无法把回答与同一轮发言中的其他内容区分开"

  # calibration/probe
  no_send_button: "按 Enter 不能发送，输入框旁也没有按钮"
  send_not_told: "无法把发送按钮与其他按钮区分开"
  cannot_send: "按 Enter 和点击输入框旁的按钮都不能发送问题"
  no_test_word: "没有出现含有测试词的回答"
  never_at_rest: "提问之后，页面一直在变化"
  input_not_told: "无法把问题输入框与页面上的其他输入框区分开"
  no_input: "页面上没有问题输入框"

  # calibration/switches
  state_unreadable: "无法读出“{}”的状态"
  control_stuck: "“{}”设置后没有保持住"
  no_difference: "“{}”对页面显示的思考过程没有影响"
  no_deep_switch: "没有找到它的开关"
