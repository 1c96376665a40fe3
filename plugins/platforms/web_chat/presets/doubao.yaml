title: {en: Doubao, zh: 豆包}
summary: Doubao's web chat.
type: web_chat
params:
  url: https://www.doubao.com/chat/
  profile: doubao
  login_origins: # Not verified live.
    - https://open.douyin.com
    - https://appleid.apple.com
  in_all: true
  layout:
    input: [.tiptap.ProseMirror, 'textarea[placeholder^="发消息"]', textarea.semi-input-textarea, "[data-slate-editor]"]
    send: "#flow-end-msg-send"
    turn: ["[data-testid=receive_message]", "[data-message-id]:not(.justify-end)"]
    body: [.md-box-root, .flow-markdown-body]
    citations: ['a[href*="link.wtturl.cn"]']
    retrieved: "[data-plugin-identifier*=search_query_result_block]"
    redirect: {url_contains: link.wtturl.cn, parameter: target}
    busy: '[class*="break-btn-"], [data-testid=chat_input_local_break_button]'
    done: ['.md-box-root[data-streaming="false"]', "[data-testid=receive_message] [data-testid=message_action_copy]"]
    logged_out: 'input[placeholder="请输入手机号"], button[data-testid*=login]'
    challenge: ["iframe[src*=captcha], iframe[src*=verify]", {role: dialog, text: 异常访问}]
    # The menu has 快速 and 专家, or 豆包 快速 and a model's name with the badge 专家.
    modes:
      quick:
        - click:
            - &menu "[data-valid-btn=model-select-action-btn], [data-testid=chat_input_action_model]"
            - {css: &choice "[role^=menuitem], [role=option]", text: &quick '^(豆包\s*)?快速', nth: 0}
          on: {css: *menu, text: *quick}
      deep:
        - click: [*menu, {css: *choice, text: '^专家|^豆包(?!\s*快速)[^\n]*\n?专家', nth: 0}]
          on: {css: *menu, text: '专家|^豆包(?![^\n]*快速)[^\n]*Turbo'}
    stream: {url_contains: /chat/completion, format: doubao}
limits: {concurrency: 1, per_minute: 0.333333, timeout_s: 900, attempts: 2}
price: {input: 0, output: 0, search: 0}
