title: DeepSeek
summary: DeepSeek's web chat.
type: web_chat
params:
  url: https://chat.deepseek.com/
  profile: deepseek
  login_origins: # Not verified live.
    - https://open.weixin.qq.com
    - https://accounts.google.com
    - https://appleid.apple.com
  in_all: true
  layout:
    input: ['textarea[placeholder*="DeepSeek"]', textarea]
    new_chat: {css: "a, button, span", text: "^(开启新对话|New chat)$"}
    # The user's turns are .ds-message too.
    turn: ".ds-message:has(.ds-assistant-message-main-content, .ds-think-content)"
    body: .ds-assistant-message-main-content
    thinking: .ds-think-content
    citations: [.ds-markdown-cite]
    furniture: [.md-code-block-banner-wrap]
    busy: '[role=button]:has(path[d^="M2 4.88"]), button:has(path[d^="M2 4.88"])'
    logged_in: img[src*=user-avatar]
    challenge: "#cf-overlay"
    withdrawn: {css: ".ds-message :is(p, div)", text: "^(你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。?|Sorry, that.s beyond my current scope. Let.s talk about something else.)$"}
    # By their place, since their labels follow the account's language.
    modes:
      quick:
        - click: &thinking {css: .ds-toggle-button, nth: 0}
          off: &thinking_on {css: &selected ".ds-toggle-button--selected, .ds-toggle-button[aria-pressed=true]", within: *thinking}
      deep:
        - {click: *thinking, on: *thinking_on}
    search:
      click: &search {css: .ds-toggle-button, nth: 1}
      on: {css: *selected, within: *search}
    stream: {url_contains: /api/v0/chat/completion, format: deepseek}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
