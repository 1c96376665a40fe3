title: 信源引用
summary: 回答引用了哪些网站和页面，应该在哪里发布，投放后效果如何。

params:
  target_brand: {title: 目标品牌, help: 有多个品牌评判器时，用来指定其中一个。}
  watch_urls: {title: 关注页面, help: 要留意是否被引用的页面。}
  placed: {title: 已投放文章, help: 已经投放的文章，从投放日期起追踪其引用情况。}
  placed.url: {title: 链接, help: 文章的网址。}
  placed.date: {title: 投放日期, help: 文章发布的日期，如 2026-12-15。}
  placed.title: {title: 标题, help: 报告中如何称呼它。默认使用回答中给出的标题。}
  placed.questions: {title: 目标问题, help: 文章针对的问题，填写问题原文或编号。}
  placed.tag: {title: 目标问题的标签, help: 也可以用标签指定目标问题，写作“标签=值”。}
  placed_sheet: {title: 已投放文章表, help: 每篇已投放文章占一行的表格。}
  max_rows: {title: 每表行数上限, help: 渠道、搜索词、域名、页面和信源缺口各最多列出多少行。}

commands:
  citations searches:
    title: 把 AI 的搜索词变成新问题
    summary: 列出 AI 实际用过的搜索词，供用作新问题
    arguments:
      run: {title: 运行, help: 读取哪次运行的回答。}
      file: {title: 文件, help: 写入这个 CSV 问题文件。}
      force: {title: 覆盖, help: 文件已存在时将其覆盖。}
      limit: {title: 数量上限, help: 最多给出多少个，最常见的在前。}

messages:
  no_judge:
    text: target_brand 用来指定品牌评判器，但实验中没有品牌评判器
    page: 实验中没有品牌评判器。请添加一个，或将此项留空。
  other_target:
    text: "评判器的 target_brand 是“{0}”，而不是“{1}”"
    page: "评判器的目标品牌是“{0}”，而不是“{1}”。留空即可沿用评判器的设置。"

  # The files of sites and of kinds of page
  bad_file:
    text: "presets/{0}.yaml：{1}"
    page: 网站名单有误，请联系维护该名单的人修正。
  no_such_kind: “{0}”不在 kinds 之列
  no_such_owner: “{0}”不在 owners 之列
  not_a_domain: “{0}”不是域名，请按 example.com 的形式填写
  too_many_words: presets/common/page-kinds*.yaml 中的词太多

  # Placed articles
  no_address: "{0}：以下各行没有链接，未予统计：{1}"
  bad_row: "{0} 第 {1} 行：{2}"
  no_columns: "{0} 需要有表头，其中包含“链接”（url）和“日期”（date）两列"
  not_a_date: “{0}”不是明确的日期，请按 2026-12-15 的形式填写
  not_a_page: "“{0}”不是页面网址，请按 https://example.com/a 的形式填写"
  not_a_tag: “{0}”不是标签，请按“城市=北京”的形式填写
  too_many_articles: 最多只能追踪 {0} 篇已投放文章，其余请列入关注页面（watch_urls）

  # citations searches
  all_asked: 所有搜索词都已在问题之列。
  answers: 回答数
  cannot_write: 无法写入 {0}
  file_exists: "{0} 已存在。如需覆盖，请加上 --force"
  no_searches: 这次运行的回答都没有给出搜索词
  not_csv: 文件名必须以 .csv 结尾
  offered: 尚未用作问题的搜索词共 {1} 个，以上是其中 {0} 个。如需写入文件，请加上 --file 文件名.csv
  search: 搜索词
  written: 新问题共 {1} 个，已将其中 {0} 个写入 {2}。请把需要的行复制到问题文件中。
