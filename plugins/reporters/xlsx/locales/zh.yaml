title: Excel 报告
summary: 生成 report.xlsx，内含各项指标、信源，以及指标所依据的回答。

params:
  language:
    title: 语言
    help: 报告使用的语言。
    choices: {zh: 中文, en: 英文}
  audience:
    title: 读者
    help: 给客户的版本不含内部信息。填写了机构名称时，默认为客户。
    choices: {analyst: 分析师, client: 客户}
  title: {title: 报告标题, help: 显示在报告开头的标题。}
  agency: {title: 机构名称, help: 以谁的名义发出这份报告。}
  logo: {title: 机构标志, help: PNG 或 JPEG 图片。Excel 报告无法显示 SVG。}
  commentary: {title: 点评, help: 写有你对结果的解读的 Markdown 或文本文件。}
  max_answers: {title: 回答条数上限, help: “回答明细”中最多列出多少条回答。填 0 则不列出。}

messages:
  cannot_write: "无法写入 Excel 报告：{0}"
  no_svg: "Excel 报告无法显示 SVG 格式的标志，因此其中没有标志。请改用 PNG 或 JPEG 图片。"
