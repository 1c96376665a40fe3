summary: Qianwen's web chat.
type: web_chat
params:
  url: https://www.qianwen.com/
  profile: qianwen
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
        - click: &thinking {css: "button[aria-pressed]", name: "^(深度)?思考$"}
          off: &thinking_on {css: "button[aria-pressed=true]", name: "^(深度)?思考$"}
      deep:
        - {click: *thinking, on: *thinking_on}
    stream: {url_contains: /api/v2/chat, format: qianwen}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0}
