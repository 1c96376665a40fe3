title: 事实核对
summary: 对照事实表，核对文本中关于产品的说法。

params:
  sheet: {title: 事实表, help: 含“产品”“属性”“值”三列的 xlsx 或 CSV 文件，可另加“旧值”和“关键词”两列。}
  competitor_brands: {title: 竞品, help: 其他品牌和产品。关于它们的数字不会被核对。}
  aliases: {title: 产品别名, help: 产品的其他叫法，按产品填写。}
  llm: {title: 模型, help: 用于摘录“已停产”等非数值说法的模型。数值始终由程序核对。}
  encoding: {title: 文件编码, help: CSV 文件的编码。UTF-8、GBK 和 UTF-16 无需填写。}

messages:
  bad_reply: 模型的回复不是说法列表：{0}
  no_claims: 这条回答中没有找到任何说法
  sheet_gone: 事实表 {0} 已不在原处。请把它放回去，或用写有新位置的实验重新评判
  too_long: 文本有 {0} 个字符，超过了交给模型的上限 {1}
  two_labels: “{0}”被同时填进了两项
  unknown_name: “{0}”既不是事实表中的产品，也不是竞品
  which_claim: “{0}”不能对应到唯一的一条说法。请填写其中之一：{1}
