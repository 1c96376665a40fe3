title: ChatGPT
summary: ChatGPT's web chat.
type: web_chat
params:
  # A temporary chat keeps the account's memory out of the answers.
  url: https://chatgpt.com/?temporary-chat=true
  profile: chatgpt
  login_origins: # Not verified live.
    - https://auth.openai.com
    - https://accounts.google.com
    - https://appleid.apple.com
    - https://login.live.com
    - https://login.microsoftonline.com
  layout:
    input: "#prompt-textarea"
    send: "[data-testid=send-button]"
    turn: "[data-message-author-role=assistant]"
    body: .markdown
    citations: ["[data-testid=webpage-citation-pill]"]
    busy: "[data-testid=stop-button]"
    logged_out: "[data-testid=login-button]"
    # Its thinking switch is not known, so a run in deep mode calibrates first.
    stream: {url_contains: /backend-api/f/conversation, format: chatgpt}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
