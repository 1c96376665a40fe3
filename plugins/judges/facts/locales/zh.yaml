title: 事实核对
summary: 对照事实表，核对文本中关于产品的说法。

params:
  sheet: {title: 事实表, help: 含“产品”“属性”“值”三列的 xlsx 或 CSV 文件，可另加“旧值”和“关键词”两列。}
  competitor_brands: {title: 竞品, help: 其他品牌和产品。关于它们的数字不会被核对。}
  aliases: {title: 产品别名, help: 产品的其他叫法，按产品填写。}
  llm: {title: 模型, help: 用于摘录“已停产”等非数值说法的模型。数值始终由程序核对。}
  encoding: {title: 文件编码, help: CSV 文件的编码。UTF-8、GBK 和 UTF-16 无需填写。}

messages:
  attribute_column: “属性”列
  bad_reply: 模型的回复不是说法列表：{0}
  blank: “{0}”中至少要有一个文字或数字
  column_twice: 有两列的表头都是“{0}”，请只保留一列
  in_row: "{0} 第 {1} 行：{2}"
  no_attribute: 这一行有值，但没有属性
  no_claims: 这条回答中没有找到任何说法
  no_columns: 事实表需要“产品”“属性”“值”三列，没有找到：{0}。这一行的表头是：{1}
  no_facts: "{0} 中没有任何事实"
  no_heading: “{0}”的上方或左侧没有表头
  no_product: 这一行没有产品
  no_unit: “{1}”的值“{0}”没有单位。请把单位写在数字后面，或写在属性后的括号里
  no_value: “{0}”没有值。请填上，或删除这一行
  not_a_date: “{0}”不是含义明确的日期。请写成 2024-03-28、2024-03 或 2024
  odd_number: “{0}”有不止一种读法。小数点请用“.”，区间请从小到大写，多个值之间请用“/”
  on_two_tabs: “{1}”的“{0}”在工作表“{2}”中也有。请只保留一处，或隐藏另一张工作表
  product_column: “产品”列
  sheet_gone: 事实表 {0} 已不在原处。请把它放回去，或用写有新位置的实验重新评判
  too_long: 文本有 {0} 个字符，超过了交给模型的上限 {1}
  too_many_rows: "{0} 超过了 {1} 行"
  two_labels: “{0}”被同时填进了两项
  unknown_name: “{0}”既不是事实表中的产品，也不是竞品
  value_column: “值”列
  which_claim: “{0}”不能对应到唯一的一条说法。请填写其中之一：{1}
