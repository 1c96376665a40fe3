title: PDF 报告
summary: 生成 A4 版面的 report.pdf 和 compare.pdf，可直接发给客户。

params:
  language:
    title: 语言
    help: 报告使用的语言。
    choices: {zh: 中文, en: 英文}
  audience:
    title: 读者
    help: 给客户的版本不含内部信息。
    choices: {analyst: 分析师, client: 客户}
  title: {title: 报告标题, help: 显示在报告开头的标题。}
  agency: {title: 机构名称, help: 以谁的名义发出这份报告。}
  logo: {title: 机构标志, help: PNG、JPEG 或 SVG 图片。}
  commentary: {title: 点评, help: 写有你对结果的解读的 Markdown 或文本文件。}
