# The experiment's own schema. Names that begin with `step` are those of an entry in its lists.
params:
  id: {title: 实验名称, help: 同名实验的各次运行会连成趋势。}
  client: {title: 客户, help: 这项工作属于哪个客户。运行中不会出现其他客户的任何内容。}
  dataset: {title: 问题文件, help: 存放问题的文件，可以指定编码和工作表。}
  encoding: {title: 文件编码, help: 问题文件的编码，如 gb18030。}
  inputs: {title: 问题, help: 直接写出的问题，可以代替问题文件，也可以与它并用。}
  repeat_count: {title: 每个问题提问次数, help: 每个问题向每个平台提问几次。}
  thinking_mode:
    title: 思考模式
    help: AI 助手是否先思考再回答。
    choices: {quick: 快速, deep: 深度思考}
  platforms: {title: 平台, help: 要提问的 AI 助手。}
  sources: {title: 数据源, help: 来自别处的记录。}
  models: {title: 模型, help: 与平台相似，但只供评判器调用。}
  budget: {title: 预算上限（元）, help: 一次运行最多花费多少。}
  schedule: {title: 定时运行, help: 工作台在什么时候自动运行它。}
  schedule.cron: {title: 定时表达式（cron）, help: 依次为分钟、小时、日期、月份和星期。}
  schedule.zone: {title: 时区, help: cron 表达式所用的时区，默认为 Asia/Shanghai。}
  schedule.every: {title: 间隔, help: 如 10m、6h 或 1d。}
  judges: {title: 评判器, help: 每个评判器都会对每条记录给出评判结果。}
  metrics: {title: 指标, help: 每个指标都把评判结果汇总成数字。}
  reporters: {title: 报告器, help: 要生成的文件和要发送的消息。}
  language: {title: 报告语言, help: 报告使用的语言。, choices: {zh: 中文, en: 英文}}
  group_by: {title: 分组标签, help: 按问题的这些标签分别统计。}
  out: {title: 输出文件夹, help: 存放运行目录的文件夹。}
  controller: {title: 控制模型, help: 校准网页版平台等命令所用的模型。}
  controller.model: {title: 模型, help: 模型的名称。}
  controller.base_url: {title: 接口地址, help: 模型服务的地址。}
  controller.api_key_env: {title: 密钥名称, help: 存放密钥的变量。}
  browser: {title: 浏览器, help: 网页版平台和路径所用的浏览器。}
  browser.profile_dir: {title: 浏览器配置文件夹, help: 保存各网站登录状态的文件夹。}
  browser.program: {title: 浏览器程序, help: 要使用的 Chromium、Chrome 或 Edge。}
  browser.headless: {title: 无窗口运行, help: 不打开窗口。有些网站会拒绝这样的浏览器。}
  browser.use_judge: {title: 由模型操控, help: 不起作用，因为浏览器不由模型操控。}

  step.name: {title: 名称, help: 它在结果中的名称。}
  step.type: {title: 类型, help: 所用的插件或预设。}
  step.params: {title: 参数, help: 插件自己的设置。}
  step.params.judge_id: {title: 名称, help: 它在结果中的名称。}
  step.params.metric_id: {title: 名称, help: 它在结果中的名称。}
  step.params.judge: {title: 评判器, help: 读取哪个评判器的评判结果。}
  step.repeat_count: {title: 每个问题提问次数, help: 只对这个平台生效，代替实验的设置。}
  step.sources: {title: 读取范围, help: 只评判这些平台或数据源的记录。}
  step.limits: {title: 调用限制, help: 调用的并发数、频率、超时和重试。}
  step.limits.concurrency: {title: 并发数, help: 最多同时进行多少个调用。}
  step.limits.per_minute: {title: 每分钟调用次数, help: 每分钟最多发起多少个调用。}
  step.limits.per_hour: {title: 每小时调用次数, help: 每小时最多发起多少个调用。}
  step.limits.timeout_s: {title: 超时（秒）, help: 一次调用最多等待多久。}
  step.limits.attempts: {title: 尝试次数, help: 一个调用最多尝试几次，含第一次。}
  step.price: {title: 价格, help: 用于计算费用；设有预算时必须填写。}
  step.price.input: {title: 输入价格, help: 每百万输入 Token 多少元。}
  step.price.output: {title: 输出价格, help: 每百万输出 Token 多少元。}
  step.price.cached_input: {title: 缓存输入价格, help: 每百万命中缓存的输入 Token 多少元。}
  step.price.search: {title: 搜索价格, help: 每次联网搜索多少元；免费则填 0。}
  step.from: {title: 跟随, help: 对另一个数据源中选出的每条记录各运行一次。}
  step.from.source: {title: 跟随的数据源, help: 从哪个排在前面的数据源中选取记录。}
  step.from.judge: {title: 评判器, help: 按哪个评判器的评判结果筛选。}
  step.from.where: {title: 筛选条件, help: 评判结果必须具有的值。}
  step.from.kind: {title: 记录种类, help: 只选取这一种记录。}
  step.from.limit: {title: 最多条数, help: 最多跟随多少条记录。}
  step.from.per: {title: 分别计数, help: 选 query 时，前一个数据源的每个搜索词各自计算条数。}

messages:
  bad_interval:
    text: "every 应是 1s 到 366d 之间的时长，如 10m、6h 或 1d，而不是“{0}”"
    page: "间隔应是大于 0 的时长，最长 366 天"
  cron_day: "日期"
  cron_fields: "cron 表达式应有五个字段，而不是 {0} 个：依次为分钟、小时、日期、月份和星期，如“0 9 * * 1”。"
  cron_hour: "小时"
  cron_minute: "分钟"
  cron_month: "月份"
  cron_never: "这个 cron 表达式永远不会触发，因为其中的月份都没有 {0} 日"
  cron_or_every:
    "schedule 中须有 cron 或 every，且只能有一个，如 {{cron: \"0 9 * * 1\", zone: Asia/Shanghai}} 或 \
    {{every: 10m}}"
  cron_seconds: "请去掉秒和年份。"
  cron_step:
    text: "{0}的步长应在 1 到 {1} 之间，而不是“{2}”。更长的间隔请写成 {{every: 90m}} 这样的形式"
    page: "{0}的步长应在 1 到 {1} 之间，而不是“{2}”。更长的间隔请改选“按固定间隔”"
  cron_value:
    "cron 表达式中的{0}不能是“{1}”。它的范围是 {2} 到 {3}，可以写成 *、1,3 或 1-5，也可以带步长，如 */2"
  cron_weekday: "星期"
  no_such_zone: "“{0}”不是时区。请写成 Asia/Shanghai（即北京时间）、Europe/London 或 UTC+8 这样的形式"
  entered_key_wins:
    "{0} 已在工作台中填写，因此不会使用环境变量或 .env 中的另一个值。管理员可以在“平台与登录”页删除它。"
  no_question:
    text: "没有有效的问题。问题应写成 {{\"id\": \"q1\", \"query\": \"...\"}}。"
    page: "没有有效的问题。请至少添加一个。"
  grouped_by_weight: "“{0}”是问题的权重而不是标签，因此不会用来分组。如需按它分组，请给这一列改个名字。"
  tags_unused: "没有采用配置中问题的标签和权重：{0}"
  weight_ambiguous: “{1}”中的“{0}”既可能用点分隔千位，也可能是小数。千位请不要加点，小数请不要恰好写三位。
  weight_missing: "问题“{0}”没有填写“{1}”，而其他问题都有。请补上；如果不想让它计入，请填 0。"
  weight_negative: "问题“{0}”的“{2}”是“{1}”，不能为负数"
  weight_not_a_number: "问题“{0}”的“{2}”是“{1}”，不是数字。请写成 1200、1,200 或 1.2万 这样的形式"
  weight_out_of_range: "问题“{0}”的“{2}”是“{1}”，只能是 0，或介于 1e-15 和 1e15 之间"
  weights_all_zero: "所有问题的“{0}”都是 0，这样没有任何问题会被计入"
  weights_are_a_tag: "“{0}”的取值（如“{1}”）都不是数字，因此它只是标签，不会用来加权"
  weights_disagree: "问题“{0}”也出现在 {1}，但“{2}”不同。一个问题只能有一个权重，请把两处合并。"
  skipped_question: "跳过了一个问题，因为{0}"
  not_an_object: "它不是对象"
  lacks_member: "它没有 {0}"
  member_not_text: "它的 {0} 不是带引号的文本"
  member_empty: "它的 {0} 是空的"
  member_twice: "这个问题中 {0} 出现了两次"
  number_too_large: "这个问题中有一个数字过大"
  not_a_number: "不是有效的 JSON：JSON 中没有 NaN 或 Infinity，请改写为 null"
  invalid_json: "不是有效的 JSON：{0}"
  id_used:
    text: "问题编号“{0}”已在 {1} 用过"
    page: "问题编号“{0}”重复了"
  too_many_questions: "一个数据集最多有 200,000 个问题，且总共不超过 64 MiB"
  question_too_large: "一个问题连同它的标签不能超过 1 MiB"
  skipped_line: "已跳过，因为它不是 NAME=value 的形式"
  no_key:
    text: "没有设置变量 {0}。请在 .env 中写上 {0}=...。{1}"
    page: "尚未配置密钥 {0}。管理员可以在“平台与登录”页填写。"
  same_keys: "{0} 和 {1} 是同一个意思；请只保留一个"
  no_questions:
    text: "平台需要问题：请给出 dataset 文件或 inputs 列表"
    page: "请添加问题，或上传问题文件"
  a_question: "问题"
  no_such_step: "找不到{0}“{1}”。{2}"
  earlier_source: "排在它前面的数据源"
  reading_judge: "读取该数据源的评判器"
  source_or_platform: "数据源或平台"
  judge_and_where:
    text: "judge 和 where 必须同时给出，如 {{judge: screen, where: {{label: correct}}}}"
    page: "评判器和筛选条件必须同时填写"
  not_a_map: "实验必须是一个映射，带有 platforms、judges 等键。{0}"
  the_experiment: "实验"
  setting_unused: "{0} 不起作用。{1}"
  environment_wins: "{0} 未被采用，因为环境变量中已有另一个值"
  key_of_other_service: "{1} 中的密钥 {0} 属于另一个服务，因此不会发往 {2}。请为该服务另设一个变量。"
  use_judge_ignored: "use_judge 不起作用，因为浏览器不由模型操控"
  nothing_to_collect:
    text: "没有可采集的内容：请给出 platforms 或 sources"
    page: "请至少选择一个平台或数据源"
  too_many_samples: "这样会产生 {0} 个样本，而一次运行最多 10,000,000 个"
  a_step: "{0}"
  titled:
    text: "“{1}”（{2}）"
    page: "“{1}”"
  either: "{0}或{1}"
  needs_judge: "指标{0}缺少可用的评判器。{1}"
  add_judge:
    text: "请在 judges 中添加{0}评判器。"
    page: "请添加{0}评判器。"
  no_judge_serves: "已安装的评判器都不能给出它所需的 {0} 类评判结果。"
  belongs_in_params: "“{0}”应写在 params 之下，如 {{type: {1}, params: {{{0}: ...}}}}"
  belongs_beside_type: "“{0}”应与 type 并列，而不是写在 params 之下"
  address_for_variable:
    text: "{0} 要填的是变量名，如 MY_URL。地址本身应写在 .env 中。"
    page: "这里要填的是变量名，如 MY_URL，而不是地址本身。地址需要保密，请由管理员在“平台与登录”页填写。"
  not_a_variable:
    text: "{0} 要填的是变量名，如 MY_API_KEY。密钥本身应写在 .env 中。"
    page: "这里要填的是变量名，如 MY_API_KEY，而不是它的内容。内容请由管理员在“平台与登录”页填写。"
  name_twice:
    text: "名称“{0}”用了两次；请给每个{1}起不同的 name"
    page: "名称“{0}”用了两次；请给每个{1}起不同的名称"
  cannot_follow: "{0} 不能跟随另一个数据源"
  params_of: "{0} 的参数"
  no_model:
    text: "“{0}”既不在 models 中，也不是预设。{1}"
    page: "没有名为“{0}”的模型。{1}"
  no_file:
    text: "找不到文件 {0}。{1}"
    page: "找不到这个文件。请重新上传。"
  no_judge: "没有名为“{0}”的评判器。{1}"
  wrong_verdicts: "指标{0}无法读取评判器“{1}”的评判结果。{2}"
  no_matching_judge:
    text: "没有哪个评判器的 {0} 是“{1}”。{2}"
    page: "没有哪个评判器使用“{1}”。{2}"
  several_judges:
    text: "指标“{0}”可以读取的评判器不止一个（{1}）；请在它的 judge 参数中指定一个"
    page: "请从 {1} 中选择一个评判器"
