title: 网页报告
summary: 生成可离线打开的网页 report.html 和 compare.html。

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
  logo: {title: 机构标志, help: PNG、JPEG 或 SVG 图片。}
  commentary: {title: 点评, help: 写有你对结果的解读的 Markdown 或文本文件。}
  max_answers: {title: 回答条数上限, help: 网页中最多收录多少条回答。}
  max_megabytes: {title: 回答大小上限（MB）, help: 收录的回答最多使文件增大多少。}
