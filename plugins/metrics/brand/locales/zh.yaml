title: 品牌可见度
summary: 回答提到品牌的频率、先后和详细程度。

params:
  target_brand: {title: 目标品牌, help: 要统计的品牌。默认沿用评判器的设置。}
  key_dimensions:
    title: 关键卖点
    help: 评判器的关键卖点中，哪些计入“深度覆盖”。默认全部计入。

commands:
  brand rivals:
    title: 查看与追踪竞品
    summary: 列出一次运行的回答中提到的品牌，或追踪其中之一
    arguments:
      run: {title: 运行, help: 要查看哪一次运行的回答。}
      track: {title: 要追踪的品牌, help: 把该品牌加入本次运行和实验文件的竞品，并重新评判。}
      judge: {title: 评判器, help: 只看本次运行的这一个品牌评判器。}
      all: {title: 显示全部, help: 同时显示最少被提到的品牌。}
  brand trial:
    title: 试跑
    summary: 估算或进行一次小规模试跑，并给出建议
    arguments:
      experiment: {title: 实验, help: 实验文件。}
      platform: {title: 平台, help: 向实验中的哪一个平台提问。默认是第一个。}
      limit: {title: 问题数上限, help: 最多试跑多少个问题。}
      send: {title: 开始提问, help: 真正发出提问。否则只显示费用。}
  brand advice:
    title: 根据运行给出建议
    summary: 根据一次运行的回答，建议竞品、应删去的问题和所需的问题数
    arguments:
      run: {title: 运行, help: 要查看哪一次运行的回答，例如一次试跑。}
      per_question: {title: 每个问题的回答数, help: 正式运行时，每个问题在各平台合计得到多少条回答。}

messages:
  # The trial
  advised_competitors:
    text: "如无异议，请把它们加入评判器的 competitor_brands：{0}"
    page: "如无异议，请把它们加入实验的“竞品”：{0}"
  advised_drops: 以下问题的回答都没有提到任何品牌。如无异议，请删去它们：
  advised_rivals: "{0} 条回答中提到的未追踪品牌："
  advised_unknown: 以下问题的回答不全，还不知道它们能否引出品牌：
  all_branded: "试跑需要不含“{0}”的问题"
  no_judge_to_try: 实验中没有填写了目标品牌（target_brand）的品牌评判器
  no_platforms: 实验中没有可供试跑的平台（platforms）
  no_such_platform: "实验中没有平台“{0}”。现有的是：{1}"
  size_cost: "按这些回答的实际花费计算，这样运行一次约需 {0} 元。"
  size_cost_unknown: 这些回答的费用未知，因此无法估算这样运行一次的费用。
  size_needed: "要有八成把握发现 5 个百分点的变化，每次运行约需 {0} 个不含品牌名的问题，每个问题 {1} 条回答。如果各问题权重不等，则需要更多。"
  size_unknown: 还无法估算需要多少问题。至少要有五个问题引出了品牌，且各被同一平台回答两次。
  trial_cost: "预计花费 {0} 元，最坏情况 {1} 元。"
  trial_cost_unknown: 实验中没有填写价格，因此费用未知。
  trial_near_budget: "实验的预算为 {0} 元，试跑可能因此提前停止。"
  trial_not_sent:
    text: 尚未发出任何提问。确认后请加上 --send。
    page: 尚未发出任何提问。确认后请勾选“开始提问”。
  trial_over_budget: "实验的预算只有 {0} 元，试跑多半会提前停止。请提高预算，或减少试跑的问题。"
  trial_size: "试跑将向 {0} 提出 {1} 个问题，每个问 {2} 次，约需 {3} 分钟。"

  # Parameters and verdicts
  listed_twice: "“{0}”重复出现了"
  no_target:
    text: 评判器没有设置 target_brand，请在这里填写
    page: 评判器没有设置目标品牌，请在这里填写。
  not_a_dimension:
    text: "“{0}”不在评判器的 key_dimensions 中：[{1}]"
    page: "“{0}”不是评判器的关键卖点之一。可选的有：{1}"
  not_a_verdict:
    text: "评判结果不是品牌评判结果，其中应有 brands: [{name, count, first_position}]：{0}"
    page: 该指标无法读取这个评判器的评判结果，请改用品牌评判器。
  other_target:
    text: "评判器的 target_brand 是“{0}”，而不是“{1}”"
    page: "评判器的目标品牌是“{0}”，而不是“{1}”。留空即可沿用评判器的设置。"

  # The list of rivals
  cell_target: 目标品牌
  cell_tracked: 是
  cell_untracked: 否
  column_answers: 回答数
  column_brand: 品牌
  column_example: 示例
  column_place: 平均排名
  column_share: 占比
  column_tracked: 已追踪
  column_with_branded: 全部问题的回答数
  heading: "运行 {1} 的 {0} 条回答中提到的品牌（评判器“{2}”，目标品牌“{3}”）"
  how_to_track:
    text: "要追踪某个品牌，请运行：sounding brand rivals {0} --track 品牌名"
    page: 要追踪某个品牌，请在这次运行的“指标”页点击该品牌旁的“追踪”。
  incomplete: "有 {0} 条回答可能还提到了其他品牌，因此不计入排名。"
  more_brands:
    text: "另有 {0} 个品牌较少被提到，加上 --all 即可显示。"
    page: "另有 {0} 个品牌较少被提到，勾选“显示全部”即可显示。"
  no_judge:
    text: "运行 {0} 没有品牌评判器。请在实验中添加一个，然后运行：sounding rejudge {0} --config 实验文件"
    page: "运行 {0} 没有品牌评判器。请在实验中添加一个，然后在这次运行的页面点击“重新评判”。"
  no_such_judge: "这次运行没有品牌评判器“{0}”。现有的是：{1}"
  no_verdicts: 还没有任何回答得到评判结果，因此不知道提到了哪些品牌。
  none_untracked: 没有发现未追踪的品牌。
  outdated:
    text: "{1} 条回答中有 {0} 条在评判时还不会查找未追踪的品牌，因此这部分未知。要找出它们，请运行：sounding rejudge {2} --config 实验文件"
    page: "{1} 条回答中有 {0} 条在评判时还不会查找未追踪的品牌，因此这部分未知。要找出它们，请在这次运行的页面点击“重新评判”。"
  shortfall: "最少见的名称未能全部保留，因此各项计数最多可能偏低 {0}。"
  unbranded_heading: "运行 {1} 中，不含品牌名的问题的 {0} 条回答提到的品牌（评判器“{2}”，目标品牌“{3}”）"
  unjudged:
    text: "有 {0} 条回答评判失败，未予计入。要重试，请运行：sounding resume {1}"
    page: "有 {0} 条回答评判失败，未予计入。要重试，请在这次运行的页面点击“继续运行”。"

  # Tracking one
  blank_name:
    text: --track 后面需要一个品牌名
    page: 请填写品牌名。
  did_you_mean: "你要找的是不是{0}？"
  either: "{0}或{1}"
  how_to_list:
    text: 不加 --track 运行此命令，即可列出所有品牌名。
    page: 这次运行的“指标”页列出了回答中提到的品牌。
  is_tracked: "已开始追踪“{0}”"
  is_tracked_by: "评判器“{1}”已开始追踪“{0}”"
  quoted: "“{0}”"
  unknown_name:
    text: "这次运行没有任何回答提到“{0}”，因此未作改动。{1}如果仍想在以后的回答中统计它，请把它加入 competitor_brands。"
    page: "这次运行没有任何回答提到“{0}”，因此未作改动。{1}如果仍想在以后的回答中统计它，请把它加入实验的“竞品”。"
  was_tracked: "此前已在追踪“{0}”"
  was_tracked_by: "评判器“{1}”此前已在追踪“{0}”"
  with_aliases: "{0}，别名：{1}。"
  without_aliases: "{0}。"
