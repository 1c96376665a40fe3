title: 品牌
summary: 找出文本提到了哪些品牌，以及对它们说了什么。

params:
  target_brand: {title: 目标品牌, help: 各项指标所针对的品牌，按顾客的常用写法填写。}
  competitor_brands:
    title: 竞品
    help: 要一并统计的品牌。份额在这些品牌之间计算；排名同时给出它们之间的排名和全部品牌中的排名。
  products:
    title: 旗下产品
    help: 名称不以品牌名开头的产品，按品牌填写。提到产品即计为提到其品牌，如巧乐兹之于伊利。
  aliases: {title: 品牌别名, help: 品牌的其他叫法，按品牌填写。}
  exclude:
    title: 排除的说法
    help: 虽含品牌名但不指该品牌的说法，如同名的车模，按品牌填写。
  domains: {title: 官网域名, help: 品牌自有网站的域名，按品牌填写。}
  known_brands:
    title: 补充的其他品牌
    help: 要补充到内置名单中的未追踪品牌，以及各自的其他写法。
  not_brands: {title: 不是品牌的名称, help: 这些名称不会被计为其他品牌。}
  key_dimensions:
    title: 关键卖点
    help: 希望 AI 谈到目标品牌时提及的特点，如长续航、大空间。
  dimension_keywords:
    title: 卖点关键词
    help: 表示各个卖点的词。未填写关键词的卖点，以其名称作为关键词。
  opinions: {title: 提取好评与批评, help: 是否提取回答对各品牌的好评与批评。使用口碑指标（reputation）时会自动开启。}
  use_llm: {title: 由模型评判, help: 是否由模型来评判。默认在指定了评判模型时启用。}
  llm:
    title: 评判模型
    help: 由模型评判还能区分推荐与不推荐，但会产生费用。默认使用 JUDGE_METRIC_LLM_* 所设置的模型。
  brand_aliases: {title: 目标品牌的别名, help: 来自 geo-crawler：目标品牌的更多别名。}
  competitor_aliases: {title: 竞品的别名, help: 来自 geo-crawler：更多别名，按品牌填写。}
  business_description: {title: 业务描述, help: 来自 geo-crawler，不起作用。}
  llm_timeout: {title: 模型超时, help: 来自 geo-crawler，不起作用。}

commands:
  brand new:
    title: 为品牌起草实验
    summary: 根据品牌名和品类，起草一个实验及其问题
    arguments:
      name: {title: 品牌, help: 按顾客的常用写法填写。}
      category: {title: 品类, help: 品牌卖的是什么，如净水器、装修公司。}
      place: {title: 城市, help: 顾客都在本地时，填写所在的城市或区域。}
      kind:
        title: 类型
        help: product（产品）、service（服务）、software（软件）、local（本地门店）、health（医疗健康）或 lodging（酒店住宿）。默认按品类判断。
      sheet: {title: 事实表, help: 从中读取旗下产品，并就其属性起草问题。}
      llm: {title: 模型, help: 由模型补充问题、别名和关键卖点。}
      client: {title: 客户, help: 这个实验属于哪位客户。默认与品牌同名。}
      platform: {title: 平台, help: 要提问的平台，填写其预设名。}
      language: {title: 语言, help: 问题使用的语言。默认与品类相同。}
      dry_run: {title: 只看草稿, help: 只显示草稿，不写入文件。如指定了模型，仍会调用它。}
  evaluate run:
    title: 评判 geo-crawler 的运行
    summary: 评判 geo-crawler 运行目录中的回答
    arguments:
      run_dir: {title: 运行目录, help: 含有 outputs.json 的运行目录。}
      context: {title: 上下文, help: 写有品牌和卖点的 JSON 文件。}
      max_concurrency: {title: 并发数, help: 同时向模型发出的调用数。}
      max_attempts: {title: 尝试次数, help: 每次模型调用最多尝试几次。}
      llm_timeout: {title: 超时, help: 一次模型调用最多等待的秒数。}
      budget: {title: 预算, help: 最多花费多少元。}
      allow_errors: {title: 允许失败的回答, help: 不改变任何行为：失败的回答会被计数，但不会使命令失败。}
      show_experiment: {title: 显示实验, help: 只打印实验，不运行。}
  evaluate external:
    title: 评判 geo-crawler 的请求
    summary: 评判 geo-crawler 评估请求中的回答
    arguments:
      request: {title: 请求, help: 含有 context 和 outputs 的 JSON 文件。}
      max_concurrency: {title: 并发数, help: 同时向模型发出的调用数。}
      max_attempts: {title: 尝试次数, help: 每次模型调用最多尝试几次。}
      llm_timeout: {title: 超时, help: 一次模型调用最多等待的秒数。}
      budget: {title: 预算, help: 最多花费多少元。}
      allow_errors: {title: 允许失败的回答, help: 不改变任何行为：失败的回答会被计数，但不会使命令失败。}
      show_experiment: {title: 显示实验, help: 只打印实验，不运行。}

messages:
  # geo-crawler's files
  context_no_target: 上下文缺少 target_brand
  context_not_json: 文件内容必须是一个 JSON 对象
  context_unreadable: 无法读取该文件
  context_unused: "以下各项不起作用，在 geo-crawler 中也是如此：{0}"
  context_wrong_type: "“{0}”的值类型不对"
  description_unused: business_description 不起作用，它不会发给模型。请把不属于竞品的名称写入 not_brands。
  model_has_no_key: 没有设置 JUDGE_METRIC_LLM_API_KEY，因此按关键词评判
  model_switched_off: JUDGE_METRIC_LLM_ENABLED 已关闭，因此按关键词评判
  no_outputs: "找不到文件 {0}"
  no_stdin: 不支持从标准输入读取。请先保存为 .json 文件。
  timeout_unused: llm_timeout 不起作用。请为模型设置 limits.timeout_s。

  # Drafting
  brand_in_category: "关于“{0}”的问题会带上“{1}”，就测不出 AI 会不会主动想到它。请填写不含品牌名的品类"
  draft_saved:
    text: "已写入 {0}，提问的平台是 {1}。请通读其中的问题，并按需修改。\n先试跑一次、找出竞品：sounding brand trial 实验文件\n正式运行：sounding run 实验文件"
    page: "已保存为 {0}，提问的平台是 {1}。请在“实验”页打开它，通读其中的问题。"
  drafted:
    text: "以上 {0} 个问题是按类型“{1}”起草的。如不合适，请用 --kind 指定。"
    page: "以上 {0} 个问题是按类型“{1}”起草的。如不合适，请填写“类型”。"
  drafted_aliases: "别名（请核对）：{0}"
  drafted_dimensions: "关键卖点（请核对）：{0}"
  drafted_products: "旗下产品：{0}"
  model_drafted: "模型补充了 {0} 个问题。"
  model_dropped: "另有 {0} 个因含有品牌名或年份、与其他问题重复或不成句而未被采用。"
  model_failed: "模型 {0} 调用失败，草稿中没有来自它的内容：{1}"
  name_not_found: "评判器在点名提问的问题中认不出“{0}”，因此略去了这些问题。请核对品牌名，或补充回答中会用到的别名。"
  no_drafted_questions: 它的回复中没有问题
  no_kind: "没有“{0}”这种类型。可选的有：{1}"
  no_place:
    text: 如果品类中没有写明城市，AI 会按全国范围回答。本地商家请用 --place 指定城市。
    page: 如果品类中没有写明城市，AI 会按全国范围回答。本地商家请填写“城市”后重新起草。
  no_templates: "所有插件目录中都没有 presets/brand/{0}.yaml"
  not_a_name:
    text: "{0} 应为不超过 {1} 个字的名称，其中至少要有一个文字或数字"
    page: "请填写不超过 {1} 个字的名称，其中至少要有一个文字或数字"
  products_left_out: "事实表中的这些名称不含品牌名，提到它们不会计为提到本品牌：{0}。其中只有本品牌使用的名称，请加入“旗下产品”。"
  some_facts_asked: "事实表共有 {1} 项事实，其中 {0} 项起草了问题。其余各项在回答提到时同样会被核对。"

  # Parameters
  blank: "“{0}”是空白的，至少要有一个文字或数字"
  excludes_itself: "“{0}”就是“{1}”的名称或别名，排除后它将永远不被计入。请填写包含它的更长的说法"
  listed_twice: "“{0}”重复出现了"
  nearest: "{0}；最接近的是“{1}”"
  no_model:
    text: 没有可调用的模型，请在 llm 中指定一个
    page: 请选择一个评判模型，或改用关键词匹配。
  not_a_brand:
    text: "“{0}”既不是 target_brand，也不在 competitor_brands 中"
    page: "“{0}”既不是目标品牌，也不是竞品"
  not_a_dimension:
    text: "“{0}”不在 key_dimensions 中"
    page: "“{0}”不是关键卖点之一"
  not_a_host: "“{0}”不是域名，请按 example.com 的形式填写"
  not_tracked:
    text: "“{0}”既不是 target_brand，也不在 competitor_brands 或 products 中"
    page: "“{0}”不是目标品牌、竞品或它们旗下的产品"
  own_product: "“{0}”不能是它自己旗下的产品"
  several_names:
    text: "“{0}”包含多个名称。请把每个品牌单独列出，如 [{1}]，别名则写在 aliases 中"
    page: "“{0}”包含多个名称。请把每个品牌单独填写，别名则填在“品牌别名”中。"
  shared_domain: "“{0}”不能同时是“{1}”和“{2}”的官网域名，请只保留一处"
  shared_name: "“{0}”不能同时指“{1}”和“{2}”"
  shared_product: "“{0}”已经是“{1}”旗下的产品"

  # The model judge
  no_brand_list: "brands 必须是不超过 {0} 项的列表"
  not_an_object: 回复不是一个 JSON 对象
  reply_rejected: "模型的回复无法采用，要求它改正一次后仍是如此：{0}"
  too_long: "文本连同问题共有 {0} 个字符，超过了模型评判的上限 {1}"

  # Corrections
  dimensions: 关键卖点
  labels_disagree:
    text: "mentioned 与 brands 对是否提及“{0}”的判断互相矛盾"
    page: "是否提及“{0}”，与所选的追踪品牌互相矛盾。请把两处改为一致。"
  not_mentioned: "文本没有提及“{0}”，因此不会有关于它的{1}"
  quote_not_found: 原文依据与原文不是逐字一致
  quote_unclear: "原文依据中还提到了其他品牌，无法确定“{0}”的位置。请只引用指称它的那几个字"
  opinion: 评价
  stance: 态度
