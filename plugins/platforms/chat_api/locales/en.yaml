title: Chat API

params:
  protocol:
    title: Protocol
    choices:
      anthropic: Anthropic Messages
      chat: Chat Completions
      dashscope: DashScope
      gemini: Gemini
      responses: Responses
  base_url: {title: Address}
  api_key_env: {title: Key's variable}
  backup_api_key_env: {title: Backup key's variable}
  system: {title: System prompt}
  max_output_tokens: {title: Output limit (tokens)}
  body: {title: More request fields}
  quick: {title: Request fields for quick mode}
  deep: {title: Request fields for deep mode}
  json_body: {title: Request fields for JSON}
  schema_body: {title: Request fields for a schema}
  schema_omits: {title: Schema keywords to leave out}
  headers: {title: More headers}
  search: {title: Web search}
  search_body: {title: Request fields for search}
  search_headers: {title: Headers for search}
  search_is_reported: {title: Replies show searching}
  citations:
    title: Replies show citations
    choices: {always: Always, sometimes: Sometimes, never: Never}
  deep_search_allowance: {title: Search allowance in deep mode}
  model_rules: {title: Settings by model}
  model_rules.quick: {title: Request fields for quick mode}
  model_rules.deep: {title: Request fields for deep mode}
  errors: {title: Error rules}
  errors.means:
    title: Meaning
    choices:
      bad_key: Bad key
      bad_request: Bad request
      bad_setup: Bad setup
      busy: Busy
      capped: Quota used up
      out_of_credit: Out of credit
      refused: Refused
      throttled: Throttled
      unknown_model: Unknown model
  errors.http: {title: HTTP status}
  errors.advice_zh: {title: Advice in Chinese}
  keep_raw: {title: Keep the raw reply}
  idle_timeout_s: {title: Longest silence (s)}
  max_reply_bytes: {title: Longest reply (bytes)}

messages:
  no_deep_mode:
    page: "This platform has no deep mode; use quick mode"
  use_key_variable:
    page: "Settings are stored with the run, so they may hold no key. Ask whoever runs the \
      workbench to add it"
  no_key_sent:
    page: "No key was sent; ask whoever runs the workbench to give this platform one"
  bad_key:
    page: "The service does not accept this platform's key; an admin can change it on the \
      Platforms screen"
  redirected:
    page: "The service redirects to {0}, and redirects are not followed; make the platform's \
      address the final one"
  unknown_model:
    page: "The model {0} is unknown or retired; give the platform a current one"
  bad_setup:
    page: "Check the platform's address and model"
  bad_address:
    page: "Give an address such as https://api.example.com/v1"
  login_in_address:
    page: "The address may not hold a name or a password. {0}"
  query_in_address:
    page: "The address may not have a ? or # part. {0}"
  address_too_long:
    page: "The address must end before {0}"
  host_header:
    page: "The header {0} comes from the address, and cannot be changed"
  stream_in_fields:
    page: "Streaming is set with Stream, and not here"
  model_not_text:
    page: "The model's name must be text"
  no_place_for_schema:
    page: "Write \"<schema>\" where the schema goes"
  no_search_body:
    page: "To search, first fill in Request fields for search"
  no_model:
    page: "Give the model's name"
  question_replaced:
    page: "These fields replace the question; for instructions, use System prompt"
  reply_is_page:
    page: "The reply is a web page; check the platform's address"
  no_answer:
    page: "The reply has no finished answer; check the platform's address and protocol"
  model_without_deep_mode:
    page: "{0} has no deep mode. Use quick mode, or choose a model that has one ({1}) and give \
      its price"
