title: Kimi
summary: Kimi's web chat.
type: web_chat
params:
  url: https://www.kimi.com/
  profile: kimi
  login_origins: # Not verified live.
    - https://open.weixin.qq.com
    - https://accounts.google.com
  in_all: true
  layout:
    input: .chat-input-editor[contenteditable=true]
    send: .send-button-container:not(.disabled, .stop)
    new_chat: a.new-chat-btn
    turn: .segment-assistant
    body: .markdown-container:not(.toolcall-content-text) .markdown
    thinking: .thinking-container .toolcall-content-text
    citations: [a.pua-ref-cite-tag, .pua-ref-renderer]
    busy: .send-button-container.stop
    logged_in: img[src*="avatar.moonshot.cn"]
    # It thinks by default. An item's first line is its name, and the rest describes it.
    modes:
      quick:
        - click: [&menu "[data-testid=model-select-trigger]", {css: &choice "[data-testid=model-option]", text: &quick '^[^\n]{0,12}快速', nth: 0}]
          on: {css: *menu, text: *quick}
      deep:
        - click: [*menu, {css: *choice, text: &deep '^(Kimi )?K3(?![^\n]{0,6}(快速|集群|Swarm|Agent))', nth: 0}]
          on: {css: *menu, text: *deep}
    stream: {url_contains: ChatService/Chat, format: kimi}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
