messages:
  cannot_add: "无法把 {0} 添加到 {1}"
  no_unicode_data: "ICU 缺少规范化数据"
  unknown_encoding: "不认识编码“{0}”；可以试试 gb18030、big5 或 utf-16"
  not_utf8: "这不是 {0} 编码的文本。请把文件另存为 UTF-8。"
  wrong_encoding:
    text:
      "这不是 {0} 编码的文本。请把文件另存为 UTF-8，或{1}注明它的编码：\
      来自中文 Windows 或 Excel 的文件写 encoding: gb18030，另存为 Unicode 的文件写 encoding: \
      utf-16。"
    page: "这个文件的编码与所选的不符。{1}"
  unreadable: "无法读取：{0}"
  file_too_large: "文件超过 16 MiB"
  object_for_list:
    "这里应是一个列表，如 [{{...}}, {{...}}]。每行一个对象的文件，扩展名应为 .jsonl。"
  text_before_list: "这里应是一个列表，如 [{{...}}, {{...}}]，前面不能有注释或其他文字"
  empty_file: "文件是空的"
  object_not_closed: "对象还没有闭合，文件就结束了"
  list_not_closed: "列表还没有闭合，文件就结束了"
  text_after_list: "列表结束后还有多余的内容"
  quote_not_closed: "这一行的引号没有闭合"
  stray_brace: "这个“}}”没有对应的左括号"
  unknown_ending: "无法读取 {0} 文件。请另存为 .xlsx、.csv、.tsv、.json、.jsonl、.yaml 或 .txt。"
  beside_dataset:
    text: "在 dataset 旁（或用 --encoding）"
    page:
      "请在上传时另选“文件编码”：来自中文 Windows 或 Excel 的文件选“GBK（简体中文版 Excel）”，\
      另存为 Unicode 文本的文件选“UTF-16（Excel 的 Unicode 文本）”，其他文件大多选“UTF-8 / Unicode”。"
  beside_path:
    text: "在文件名旁"
    page: "请填写“编码”：来自中文 Windows 或 Excel 的文件填 gb18030，另存为 Unicode 的文件填 utf-16。"
  no_sheets:
    text: "只有 xlsx 文件才有工作表；请删除 sheet"
    page: "只有 xlsx 文件才有工作表；上传时请不要选择工作表"
  questions_too_large: "问题文件不能超过 64 MiB"
  records_too_large: "记录文件不能超过 32 GiB；请拆分"
  row_too_large: "有一行超过 32 MiB"
  wrong_type:
    text: "{0}必须是{1}，而不是{2}{3}"
    page: "必须是{1}"
  too_small:
    text: "{0}不能小于 {1}，现在是{2}"
    page: "不能小于 {1}"
  too_large:
    text: "{0}不能大于 {1}，现在是{2}"
    page: "不能大于 {1}"
  required:
    text: "{0}缺少“{1}”"
    page: "必填"
  then_hint: "。{0}"
  each_item: "{0}的每一项"
  nothing: "空值"
  a_list: "列表"
  a_map: "映射"
  the_text: "文本“{0}”"
  whole_number: "整数"
  number: "数字"
  small_whole_number: "不超过 2,147,483,647 的整数"
  boolean: " true 或 false"
  text: "文本"
  list_as_in: "列表（如 [a, b]）"
  map_as_in: "映射（如 {{key: value}}）"
  empty:
    text: "{0}不能为空"
    page: "不能为空"
  too_short:
    text: "{0}至少要有 {1} 个字符"
    page: "至少要有 {1} 个字符"
  too_few_items:
    text: "{0}至少要有 {1} 项"
    page: "至少要有 {1} 项"
  unknown_key:
    text: "{1}中没有“{0}”这个键。{2}"
    page: "没有“{0}”这项设置。{2}"
  not_a_choice:
    text: "{0}不能是“{1}”。{2}"
    page: "不能是“{1}”。{2}"
  empty_table: "表格是空的。{0}"
  question_column: "“问题”（或 query）这一列"
  record_columns: "“问题”“平台”“回答”（或 query、platform、final_answer）这几列"
  no_header: "表格没有表头。数据上方必须有一行标明{0}。{1}{2}"
  or_headless:
    text: "如果每一行就是一个问题，请写成 dataset: {{path: 文件, header: false}}。"
    page: "如果每一行就是一个问题，请在上传时勾选“没有表头”。"
  several_cells:
    "没有表头时，每一行就是一个问题，但这一行有多个单元格。请给表格加上表头；如果是 CSV，\
    请把含有分隔符的文字放在引号里。"
  same_column_twice: "{0} 列（“{1}”）和 {2} 列（“{3}”）都表示“{4}”。请重命名或删除其中一列。"
  too_many_cells:
    "这一行的单元格比表头多：{0} 列中有“{1}”。请给该列起个名字；如果是 CSV，\
    请给含有分隔符的文本加上引号。"
  merged_rows: "“{0}”与上一行合并了，无法判断这是一行还是两行。请让它们各占一行。"
  badly_quoted:
    "有一个单元格以引号开头，却没有以引号结尾。请给整个单元格加上引号，并把其中的引号写成两个。"
  cannot_read: "无法读取 {0}"
  temporary_file: "工作簿的临时文件"
  text_missing: "某个单元格的文本丢失"
  choose_sheet:
    text: "可用 sheet 从{0}中选择一个。"
    page: "请在上传时从{0}中选择一个工作表。"
  no_visible_sheet: "没有可见的工作表。{0}"
  no_such_sheet: "没有名为“{0}”的工作表。{1}"
  this_sheet:
    text: "读取的是工作表“{0}”。{1}"
    page: "读取的是工作表“{0}”。{1}"
  bad_address: "某个单元格的地址无效"
  too_many_rows: "行数过多"
  too_many_columns: "列数过多"
  formula_not_calculated: "{0}{1} 中的公式从未计算过。请用 Excel 或 WPS 打开工作簿并保存。"
  sheetless: "其中没有工作表"
  tag_too_large: "某个标签超过 4 MiB"
  too_deep: "嵌套超过 64 层"
  doctype: "其中含有 DOCTYPE"
  not_a_workbook:
    "无法作为 xlsx 工作簿打开。文件可能不完整、设有密码，或是改了名的 .xls 或 .csv 文件；\
    请重新另存为 .xlsx。"
  workbook_too_large: "这个工作簿解压后超过原大小的 200 倍。请把工作表另存为 CSV。"
  damaged_workbook: "这个工作簿已损坏（{0}）。请重新另存为 .xlsx。"
  invalid_yaml: "不是有效的 YAML：{0}{1}"
  map_not_ended: "映射没有正常结束，请检查缩进"
  list_not_ended: "列表没有正常结束，请检查缩进"
  brace_not_closed: "花括号没有闭合"
  bracket_not_closed: "方括号没有闭合"
  closer_missing: "“{1}”前面缺少“{0}”"
  stray_bracket: "有多余的右括号"
  stray_colon: "这里不能有冒号，或缩进有误"
  stray_dash: "这里不能有列表项"
  text_not_ended: "引号没有闭合"
  tab_as_indent: "不能用制表符缩进"
  unknown_token: "有无法识别的符号"
  unknown_escape: "不认识转义字符 {0}"
  unknown_anchor: "引用的锚点没有定义{0}"
  circular_alias: "YAML 别名引用了它自己"
  too_many_values: "展开 YAML 别名后，超过了 500,000 个值或 64 MiB"
  bad_merge: "“<<”后面必须是某个映射的 YAML 别名"
  second_document: "这里开始了第二个文档"
  key_not_text: "键必须是纯文本"
  duplicate_key: "键“{0}”重复了，第 {1} 行已经有它"
  tab: "制表符"
  no_break_space: "不换行空格"
  wide_space: "全角空格"
  wide_colon: "全角冒号"
  wide_comma: "全角逗号"
  lookalike: "。这里有一个{0}，YAML 不会把它当作格式符号。"
  stray_comma: "不是有效的 YAML：有一个逗号不在任何列表中"
  rows_not_list: "这里应是一个列表，每一行以“- ”开头"
  a_row: "一行"
