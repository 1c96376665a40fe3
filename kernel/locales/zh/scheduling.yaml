messages:
  backup_key_refused: "备用密钥被拒绝，此后只使用主密钥：{0}"
  first_key_refused: "主密钥被拒绝，此后只使用备用密钥：{0}"
  over_budget: "预算 {0} 元已不够再作一次调用（可能花费 {1} 元）"
  over_monthly_budget:
    "客户“{0}”的每月预算已不够再作一次调用。提高预算后或到下个月，即可继续运行"
  month_needs_its_price: "它没有价格，而客户“{0}”现在设有每月预算"
  month_needs_price:
    text:
      "客户“{0}”设有每月预算，因此必须给出“{1}”的价格，如 price: {{input: 2, output: 8}}，\
      单位是元 / 百万 Token"
    page: "客户“{0}”设有每月预算，因此必须知道“{1}”的价格。请在实验中填写它的价格，免费则填 0。"
  not_answered: "没有在 {0} 秒内得到回答"
  searched_unasked: "它自行联网搜索了，而设有预算时必须知道搜索的价格。{0}"
  has_stopped: "{0} 已停止"
  long_wait: "对方要求等待 {0}：{1}"
  rate_limited: "{0} 被限流，等待 {1}"
  keeps_failing: "连续 {0} 次调用失败，最后一次的原因是：{1}"
  undeclared_model: "“{0}”不在该评判器的 `models` 特性中"
  unusable_answer: "模型的回答不可用（{0}）：{1}"
  needs_price:
    text: "设有预算时必须给出“{0}”的价格，如 price: {{input: 2, output: 8}}，单位是元 / 百万 Token"
    page: "设有预算时必须知道“{0}”的价格。请填写它的价格，或不设预算。"
  needs_search_price: "设有预算时必须给出“{0}”每次搜索的价格。{1}"
  no_such_mode:
    text:
      "平台“{0}”没有{2}模式的设置。请写在其 params 的 {1} 下；如果模型总是以这种方式回答，写 {1}: \
      {{}} 即可。"
    page: "平台“{0}”不支持{2}模式。请更换思考模式，或去掉这个平台。"
  unknown_source: "评判器“{0}”要读取“{1}”，但这次运行中没有它"
  how_to_price_searches:
    text:
      "请把它加到 price 中，如 search: 0.03（元）；搜索免费则写 search: 0。对已经开始的运行，\
      请给 `resume` 加上 --search-price。"
    page: "请在该平台的价格中填写每次搜索的费用，免费则填 0。"
