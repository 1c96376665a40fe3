messages:
  already_running: '{} 已经在运行：{}'
  bad_request: 请求必须带有 jsonrpc 2.0 和 method，id 只能是文本或整数
  bad_tag: tag 的写法是“名称=值”
  busy: 已有 {} 个请求在等待答复，请稍后再试。
  figure_or_cell: 请给出 figure，或者同时给出 table、row 和 column
  no_choice: '{} 不能是“{}”。{}'
  no_choices: 没有可选的值。
  no_cursor: 工具列表只有一页，不需要 cursor
  no_evidence: 该指标没有说明“{}”这一列统计的是哪些记录
  no_job: 本服务器没有任务“{}”。get_run 可以查看任何运行，包括其他进程发起的。
  no_meta: 请求的 _meta 中缺少 {}。2025-11-25 版的客户端应先发送 initialize。
  no_method: 没有“{}”这个方法
  no_metric: '{} 没有任何指标'
  no_output: 无法使用标准输出
  no_record: '{} 中没有记录“{}”'
  no_row: row 从 0 开始计数，而这个表格只有 {} 行
  no_series: 没有属于 {} 且已有指标的采集，或者它已归档。请给出 list_runs 中某次运行的 id。
  no_tool: 没有“{}”这个工具
  not_ended: '{} 的状态是 {}，还没有指标'
  not_json: 这一行不是 UTF-8 编码的 JSON
  not_object: 一条消息只能是一个 JSON 对象，不支持批量请求
  only_with: '{} 只能与 {} 一起使用'
  same_id: 另一个使用此 id 的请求尚未得到答复
  too_large: 一条消息最多 1 MiB，最多嵌套 {} 层，键、值和括号合计最多 {} 个
  unknown_revision: 不支持这个协议版本
