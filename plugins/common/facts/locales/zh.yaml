messages:
  attribute_column: “属性”列
  blank: “{0}”中至少要有一个文字或数字
  column_twice: 有两列的表头都是“{0}”，请只保留一列
  in_row: "{0} 第 {1} 行：{2}"
  no_attribute: 这一行有值，但没有属性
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
  too_many_rows: "{0} 超过了 {1} 行"
  value_column: “值”列
