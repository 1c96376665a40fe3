title: {en: Qianwen, zh: 千问}
summary: Qianwen's web chat.
type: web_chat
params:
  url: https://www.qianwen.com/
  profile: qianwen
  login_origins: # Not verified live.
    - https://login.taobao.com
    - https://auth.alipay.com
  in_all: true
  layout:
    input: ["[data-slate-editor]", "[role=textbox][contenteditable=true]"]
    send: ['button[aria-label="发送消息"]', "[data-icon-type=qwpcicon-sendChat]"]
    new_chat: {role: button, name: ^新建对话$}
    turn: "[data-chat-answers-wrap]"
    body: [.qk-markdown, "#qk-markdown-react"]
    thinking: "[class*=thinkingContent]"
    furniture: ["[class*=reference-wrap]"]
    busy: "[class*=stopBtn]"
    logged_out: ['iframe[src*="passport.qianwen.com"]', {css: "div, span, p", text: ^登录可同步历史对话$}]
    challenge: .baxia-dialog, iframe[src*=punish]
    modes:
      quick:
        - click:
            - &menu {css: &button "button[aria-haspopup=menu]", name: ^(快速|思考研究)}
            - {css: &choice "[role^=menuitem], [role=option]", text: ^快速, nth: 0}
          on: {css: *button, name: ^快速}
      deep:
        - click: [*menu, {css: *choice, text: ^思考研究, nth: 0}]
          on: {css: *button, name: ^思考研究}
    stream: {url_contains: /api/v2/chat, format: qianwen}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
