title: {en: Yuanbao, zh: 元宝}
summary: Yuanbao's web chat.
type: web_chat
params:
  url: https://yuanbao.tencent.com/
  profile: yuanbao
  login_origins: # Not verified live.
    - https://open.weixin.qq.com
    - https://graph.qq.com
    - https://xui.ptlogin2.qq.com
  in_all: true
  layout:
    input: .ql-editor[contenteditable=true]
    # It ignores clicks for a moment after typing.
    send: ":is(#yuanbao-send-btn, a[class*=send-btn]):not([class*=send-btn--disabled])"
    new_chat: .yb-common-nav__trigger[data-desc=new-chat]
    turn: [.agent-chat__list__item--ai, "[data-conv-speaker=ai]"]
    body: {css: .hyc-content-md-done, nth: -1}
    thinking: [.hyc-component-reasoner__think, .hyc-component-deepsearch-cot__think]
    citations: [.hyc-common-markdown__ref-list__trigger]
    furniture: [.hyc-common-markdown__ref_card]
    busy: '[data-conv-outputting="true"]'
    done: '[data-conv-outputting="false"]'
    logged_out: ['iframe[src*="open.weixin.qq.com/connect/qrconnect"]', {css: "div, span, p, h1, h2, h3", text: ^微信扫码登录$}]
    modes:
      quick:
        - click: [&menu "[data-thinking-mode-switcher-trigger]", {css: &choice "[role=menuitemradio]", text: ^快速回答}]
          on: {css: *menu, text: 快速回答}
      deep:
        # Some models offer only 专家模式.
        - click: [*menu, [{css: *choice, text: ^深度思考}, {css: *choice, text: ^专家模式}]]
          on: {css: *menu, text: 深度思考|专家模式}
    search:
      click: "[dt-button-id=internet_search]"
      on: "[dt-button-id=internet_search][dt-internet-search=openInternetSearch]"
    stream: {url_contains: /api/chat/, format: yuanbao}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
