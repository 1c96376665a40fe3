title: 线索
summary: 谁提出了什么需求，附原话、链接和跟进建议。

commands:
  leads list:
    title: 查看全部线索
    summary: 按人列出历次分析得到的线索
    arguments:
      state: &state
        title: 跟进状态
        help: 只列出处于该状态的人。
        choices: {new: 待跟进, contacted: 已联系, won: 已成交, dropped: 已放弃}
      search: &search {title: 搜索, help: 只列出昵称、原文或备注中包含所有这些词的人。}
      archived: &archived {title: 已归档, help: 只列出已归档的人。}
      client: &client {title: 客户, help: 查看哪个客户的线索。默认是未指定客户的运行，或唯一的客户。}
      limit: {title: 人数上限, help: 最多列出多少人。}
      offset: {title: 跳过人数, help: 先跳过多少人。}
      sheet: {title: 输出为表格, help: 以 CSV 文本的形式给出全部结果。}
  leads set:
    title: 记录跟进情况
    summary: 设置某个人的跟进状态或备注
    arguments:
      person: &person {title: 编号, help: 人员编号，或其任意一条线索的编号。}
      state:
        title: 跟进状态
        help: 新的跟进状态。
        choices: {new: 待跟进, contacted: 已联系, won: 已成交, dropped: 已放弃}
      note: {title: 备注, help: 用这段文字替换原有备注。}
      add_note: {title: 追加备注, help: 在原有备注之后追加一行。}
      based_on: {title: 所依据的版本, help: 你已看过的最新版本号。}
      client: *client
  leads archive:
    title: 归档线索
    summary: 把某个人移出名单和线索表
    arguments: {person: *person, client: *client}
  leads restore:
    title: 恢复线索
    summary: 把已归档的人放回名单
    arguments: {person: *person, client: *client}
  leads delete:
    title: 删除线索
    summary: 永久删除某个人及其笔记和评论
    arguments: {person: *person, client: *client}
  leads export:
    title: 导出全部线索
    summary: 把线索列表写成表格文件
    arguments:
      file: {title: 文件, help: 要写入的 CSV 文件。}
      force: {title: 覆盖, help: 文件已存在时将其覆盖。}
      state: *state
      search: *search
      archived: *archived
      client: *client

messages:
  language: zh

  # Listing and exporting
  cannot_write: "无法写入 {0}"
  file_exists: "{0} 已存在。如需覆盖，请加上 --force"
  more:
    text: "查看后续内容请加上 --offset {0}。"
    page: 后面还有更多。
  no_analysis: 还没有分析过任何笔记。
  not_csv: 文件名必须以 .csv 结尾
  note_line: "  备注（第 {0} 版）：{1}"
  runs_left_out: "有 {0} 次较早运行的线索未能计入"
  shown: "共 {1} 人，已列出 {0} 人。"
  written: "已将 {0} 人写入 {1}。"

  # States and notes
  long_note: "备注最多可有 {0} 个字符"
  no_change: 请给出跟进状态或备注
  no_person: "线索列表中没有“{0}”"
  stale_note:
    text: "备注已被改为“{0}”，本次修改未保存。如需替换，请加上 --based-on {1}；如需追加，请改用 --add-note"
    page: "备注已被其他人改为“{0}”（第 {1} 版），本次修改未保存。"
  stale_state: 其他人刚刚修改了跟进状态，本次修改未保存

  # Archiving and deleting
  archived: "已归档“{0}”。"
  deleted: "已删除“{0}”。"
  deletion: "将从该客户的所有运行中永久删除“{0}”：跟进状态、备注，以及此人的 {1} 条笔记或评论连同评判结果和复核记录。这些运行的客户报告及其分享链接也会一并删除。"
  restored: "已将“{0}”放回名单。"
