title: 品牌口碑
summary: 回答称赞和批评品牌的哪些方面，竞品又胜在哪里。

params:
  themes:
    title: 要合并的话题
    help: 为每个话题列出要并入它的其他话题，名称以报告中显示的为准。

messages:
  blank_theme: 话题的名称不能为空
  merged_twice: "话题“{0}”出现了不止一次，它只能并入一个话题"
  no_target:
    text: 评判器没有设置 target_brand，请使用 brand 评判器
    page: 这项指标需要一个设置了目标品牌的品牌评判器。
  not_a_verdict:
    text: 评判结果不是品牌评判结果：{0}
    page: 这项指标无法读取该评判器的结果，请改用品牌评判器。
