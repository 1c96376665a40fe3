summary: Kimi's web chat.
type: web_chat
params:
  url: https://www.kimi.com/
  profile: kimi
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
    # Its thinking switch is not known, so deep mode needs calibration.
    stream: {url_contains: ChatService/Chat, format: kimi}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0}
