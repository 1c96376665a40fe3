title: 对话 API
summary: 通过 HTTP API 向 AI 助手或本地模型提问。

params:
  protocol:
    title: 协议
    help: 服务所用的接口格式。
    choices:
      anthropic: Anthropic Messages
      chat: Chat Completions
      dashscope: DashScope
      gemini: Gemini
      responses: Responses
  base_url: {title: 接口地址, help: 服务的地址，写到协议自身的路径之前为止。}
  model: {title: 模型, help: 要提问的模型。}
  api_key_env: {title: 密钥变量, help: 存放密钥的环境变量。不填则不发送密钥。}
  backup_api_key_env: {title: 备用密钥变量, help: 存放备用密钥的环境变量，在主密钥失效时使用。}
  stream: {title: 流式输出, help: 让服务以事件流的形式返回回答。}
  system: {title: 系统提示词, help: 在每个问题之前发送的提示词。}
  max_output_tokens: {title: 输出上限（Token）, help: 思考过程与回答合计的上限。}
  body: {title: 附加请求字段, help: 逐层合并到请求中的字段。值为 null 表示删除该字段。}
  quick: {title: 快速模式的请求字段, help: 在附加请求字段之后合并。}
  deep: {title: 深度思考的请求字段, help: 不填则没有深度思考模式。}
  json_body: {title: JSON 回复的请求字段, help: 评判器要求以 JSON 回复时使用。}
  schema_body:
    title: Schema 的请求字段
    help: 评判器给出 Schema 时使用，其中的“<schema>”会替换为该 Schema。
  schema_omits: {title: 省略的 Schema 关键字, help: 服务不接受的 JSON Schema 关键字。}
  headers: {title: 附加请求头, help: 额外发送的请求头，不能含有凭据。}
  search:
    title: 联网搜索
    help: 要求联网搜索。填有联网搜索的请求字段时默认开启，供评判器使用时除外。
  search_body: {title: 联网搜索的请求字段, help: 用于开启搜索的请求字段。}
  search_headers: {title: 联网搜索的请求头, help: 开启搜索时一并发送的请求头。}
  search_is_reported: {title: 回复注明是否搜索, help: 能否从回复中看出进行过搜索。}
  citations:
    title: 回复注明信源
    help: 回复是否说明搜到的网页中哪些被引用了。
    choices: {always: 总是, sometimes: 有时, never: 从不}
  search_allowance: {title: 搜索预留量, help: 每次调用时，预算为搜索预留的用量。}
  search_allowance.input_tokens: {title: 输入 Token, help: 搜索结果的 Token 数。}
  search_allowance.searches: {title: 搜索次数, help: 计费的搜索次数。}
  deep_search_allowance: {title: 深度思考的搜索预留量, help: 与快速模式不同时才需要填写。}
  deep_search_allowance.input_tokens: {title: 输入 Token, help: 搜索结果的 Token 数。}
  deep_search_allowance.searches: {title: 搜索次数, help: 计费的搜索次数。}
  model_rules: {title: 按模型的设置, help: 因模型而异的设置，采用第一条匹配的。}
  model_rules.model: {title: 模型, help: 匹配模型名称的通配符模式。}
  model_rules.quick: {title: 快速模式的请求字段, help: 该模型在快速模式下使用。}
  model_rules.deep: {title: 深度思考的请求字段, help: 该模型在深度思考模式下使用。}
  model_rules.multimodal: {title: 多模态接口, help: DashScope 是否通过多模态接口提供该模型。}
  multimodal: {title: 多模态接口, help: 使用 DashScope 的多模态接口，优先于按模型的设置。}
  errors: {title: 错误规则, help: 服务的各种错误分别是什么意思，优先于通用规则。}
  errors.means:
    title: 含义
    help: 该错误是什么意思。
    choices:
      bad_key: 密钥无效
      bad_request: 请求有误
      bad_setup: 配置有误
      busy: 服务繁忙
      capped: 配额用完
      out_of_credit: 余额不足
      refused: 拒绝回答
      throttled: 被限流
      unknown_model: 模型不存在
  errors.http: {title: HTTP 状态码, help: 匹配 HTTP 状态码的通配符模式。}
  errors.code: {title: 错误代码, help: 匹配错误代码或类型的通配符模式。}
  errors.message: {title: 错误信息, help: 匹配错误信息的通配符模式。}
  errors.details: {title: 错误详情, help: 匹配错误详情（JSON）的通配符模式。}
  errors.advice: {title: 处理建议, help: 用户可以怎样处理。}
  errors.advice_zh: {title: 处理建议（中文）, help: 同一条建议的中文。}
  keep_raw: {title: 保留原始回复, help: 把回复原样保存在记录的 raw_reply 中。}
  idle_timeout_s: {title: 最长静默（秒）, help: 数据流最多可以多久没有动静。0 表示不限。}
  max_reply_bytes: {title: 回复上限（字节）, help: 回复超过此长度即算失败。}

presets:
  claude-api: {summary: Claude（Anthropic），带联网搜索。}
  controller-env: {summary: 校准时可以询问的模型，由实验的 controller 设置。}
  deepseek-api: {summary: DeepSeek，带与其应用相同的联网搜索。}
  doubao-api: {summary: 豆包（火山方舟），带联网搜索。}
  ernie-api: {summary: 文心（百度千帆），带联网搜索。}
  gemini-api: {summary: Gemini，以 Google 搜索的结果为依据。}
  glm-api: {summary: GLM（智谱），带联网搜索。}
  judge-env: {summary: 评判器所用的模型，由 JUDGE_METRIC_LLM_* 环境变量指定。}
  kimi-api: {summary: Kimi（月之暗面），带联网搜索。限额按最低的账户等级设置。}
  llamacpp: {summary: 本机上由 llama.cpp 提供的模型，不联网搜索。}
  ollama: {summary: 本机上由 Ollama 提供的模型，不联网搜索。}
  openai-api: {summary: OpenAI，带联网搜索。}
  perplexity-api: {summary: 通过 Agent API 使用 Perplexity 的 Sonar，带联网搜索。}
  qianwen-api: {summary: 千问（阿里云 DashScope），带联网搜索。}
  yuanbao-api: {summary: 元宝所用的混元系列模型（腾讯 TokenHub），带联网搜索。}

messages:
  # chat_api
  no_deep_mode:
    text: "没有深度思考模式；请在 deep 中给出该模式的请求字段"
    page: "该平台没有深度思考模式，请改用快速模式"
  empty_answer: "回答为空"
  schema_refused: "{} 不接受规定回复格式的 Schema，已改为不带 Schema 提问。{}"
  content_refused: "服务拒绝了该内容。{}"

  # credentials
  use_key_variable:
    text: "参数会随运行一起保存，所以请把密钥放进环境变量，并在 api_key_env 中写明变量名"
    page: "设置会随运行一起保存，所以不能含有密钥。请联系工作台的管理员配置密钥"

  # errors
  no_key_sent:
    text: "没有发送密钥；请在 api_key_env 中写明存放密钥的环境变量"
    page: "没有发送密钥；请联系工作台的管理员为该平台配置密钥"
  bad_key:
    text: "请检查 {} 中的密钥"
    page: "服务不接受该平台的密钥，管理员可以在“平台与登录”页更换"
  another_address: "另一个地址"
  redirected:
    text: "服务要求重定向（目标：{}），而 Sounding 不跟随重定向；请把 base_url 设为最终地址"
    page: "服务要求重定向（目标：{0}），而 Sounding 不跟随重定向；请把该平台的接口地址改为最终地址"
  advice: "{1}"
  error_in_success: "{}，但其中含有错误"
  error_code: "{}（{}）"
  out_of_credit: "账户余额不足"
  capped: "账户的配额已用完；请在配额恢复后继续运行"
  unknown_model:
    text: "模型 {} 不存在或已下线；请把 model 设为现有的模型"
    page: "模型 {0} 不存在或已下线；请为该平台换一个现有的模型"
  bad_setup:
    text: "请检查 base_url 和 model"
    page: "请检查该平台的接口地址和模型"

  # gemini
  bad_gemini_model: "Gemini 模型的名称只能含有字母、数字、“-”、“_”和“.”"

  # mode
  bad_address:
    text: "base_url 必须是形如 https://api.example.com/v1 的地址"
    page: "请填写形如 https://api.example.com/v1 的地址"
  login_in_address:
    text: "base_url 不能含有用户名或密码。{}"
    page: "地址不能含有用户名或密码。{0}"
  query_in_address:
    text: "base_url 不能含有 ? 或 # 开头的部分。{}"
    page: "地址不能含有 ? 或 # 开头的部分。{0}"
  address_too_long:
    text: "base_url 必须在 {} 之前结束"
    page: "地址必须在 {0} 之前结束"
  bad_header_name: "请求头的名称只能含有字母、数字、“-”、“_”和“.”"
  key_in_header: "请求头 {} 含有凭据。{}"
  body_header: "请求头 {} 用于描述请求体，不能修改"
  host_header:
    text: "请求头 {} 由 base_url 决定，不能修改"
    page: "请求头 {0} 由接口地址决定，不能修改"
  bad_header_value: "请求头 {} 必须是一行文本"
  key_in_field: "字段 {} 含有凭据。{}"
  stream_in_fields:
    text: "stream 是单独的参数，不能写在请求字段中"
    page: "是否流式输出请在“流式输出”中设置，不能写在这里"
  model_not_text:
    text: "model 必须是文本"
    page: "模型的名称必须是文本"
  no_place_for_schema:
    text: "schema_body 必须在放置 Schema 的位置写上 \"<schema>\""
    page: "请在放置 Schema 的位置写上 \"<schema>\""
  no_search_body:
    text: "search 需要 search_body，即开启搜索的请求字段"
    page: "要开启联网搜索，请先填写“联网搜索的请求字段”"
  no_model:
    text: "model 不能为空"
    page: "请填写模型的名称"
  question_replaced:
    text: "{} 会覆盖问题；如需给出指令，请使用 system"
    page: "这些字段会覆盖问题；如需给出指令，请填写“系统提示词”"

  # model_list
  more_models: "{}，另有 {} 个"
  models: "服务列出的模型有：{}"
  model_is_listed: "服务列出了该模型，所以可能是当前账户或协议无法使用它"
  other_models: "{}。服务还列出了：{}"

  # reader
  model_refused: "模型拒绝回答：{}"
  finish_reason: "{}（结束原因：{}）"
  truncated: "回答达到上限，被截断"
  withheld: "服务屏蔽了回答"
  broken_off: "服务中断了回答"
  not_final: "回复不是最终的回答"

  # reply
  bad_event: "数据流中有一个事件不是有效的 JSON"
  stream_ended: "回答尚未结束，数据流就中断了"
  empty_reply: "回复为空"
  reply_is_page:
    text: "回复是一个网页；请检查 base_url"
    page: "回复是一个网页；请检查该平台的接口地址"
  bad_json: "回复不是有效的 JSON"
  no_answer:
    text: "回复中没有完整的回答；请检查 base_url 和 protocol"
    page: "回复中没有完整的回答；请检查该平台的接口地址和协议"

  # settings
  unknown_protocol: "没有这种协议"
  any_other_model: "其他任何模型"
  model_without_deep_mode:
    text: "{} 没有深度思考模式的设置。请把 model 设为支持该模式的模型（{}），并把 price \
      设为该模型的价格"
    page: "{0} 没有深度思考模式。请改用快速模式，或者换成支持该模式的模型（{1}）并填写它的价格"

  # text
  web_page: "一个网页"
