messages:
  loose_rejudgings: "次重新评判找不到对应的运行"
  loose_runs: "次运行没有配置"
  loose_samples: "个样本的尝试记录丢失"
  loose_answers: "条回答丢失"
  loose_verdicts: "条评判结果找不到对应的记录"
  loose_ends: "账本中有 {0} {1}"
  not_in_ledger: "{0} 不在账本中。`sounding db rebuild` 可以把它加入。"
  backup_exists: "{0} 已经存在。请指定一个新文件，以免覆盖备份。"
  no_backup_folder: "{0} 所在的文件夹不存在，或不可写入"
  damaged_copy: "副本已损坏，因此没有保留：{0}"
  no_file: "找不到文件 {0}"
  broken_backup: "{0} 不是完整的备份，因此没有作任何更改：{1}"
  backup_is_ledger: "{0} 就是账本本身"
  future_dates: "记录的日期 {0} 在未来，因此它们会排在所有其他记录之后"
  spread_dates: "记录的日期从 {0} 到 {1} 不等，但一次运行只是趋势上的一个点，本次记在 {2}"
  client_spelling:
    "客户“{0}”在这个工作区中写作“{1}”。请沿用这个写法；如果是另一个客户，\
    请换一个区别更明显的名称。"
  other_client: "{0} 属于客户“{1}”，而这份配置属于“{2}”"
  same_figures:
    "{0} 的日期和数字与本次完全相同。如果是重复导入了同一个文件，请运行：sounding delete {1}"
  trend_begins_anew:
    "“{0}”此前的运行没有客户，因此趋势将重新开始。如果它们也属于“{1}”，请运行：\
    sounding rejudge --all --config {2}"
  no_previous: "没有上一次运行：“{0}”只采集过一次"
  no_previous_for: "没有上一次运行：“{0}”只为“{1}”采集过一次"
  interrupted:
    text: "{0} 被中断了。要完成它，请运行：sounding resume {0}"
    page: "{0} 被中断了。请打开这次运行，点击“继续运行”。"
  private: "{0} 属于另一个用户，无权访问"
  lost_ledger:
    text:
      "账本 {0} 不存在或是空的，但工作区里有 {1} 个{2}。{3}如果这是团队的工作区，\
      则需要设置 SOUNDING_DATABASE_URL。"
    page: "账本不存在或是空的，但工作区里有 {1} 个{2}。{3}"
  not_a_workspace:
    text: "{0} 不是工作区，或者还没有采集过。可用 --workspace 指定其他文件夹。"
    page: "这个工作区还没有运行记录。"
  read_only: "工作区 {0} 为只读"
  no_run:
    text: "工作区 {0} 中没有运行“{1}”。"
    page: "找不到运行“{1}”。"
  how_to_list_runs:
    text: "可用 `sounding runs` 列出所有运行，或用 --workspace 指定其他工作区。"
    page: "所有运行都在“运行记录”页中。"
  no_collection:
    text: "工作区 {0} 还没有采集过。可用 --workspace 指定其他工作区。"
    page: "这个工作区还没有采集过。"
  run_in_use: "{0} 正被另一个进程使用"
  run_directory: "运行目录"
  run_directories: "运行目录"
  weights_of_answers:
    "回答中的“{0}”一列只是标签，因此数字没有加权。如需加权，请用问题文件（dataset）给出每个问题及其权重。"
