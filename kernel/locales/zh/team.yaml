messages:
  samples_wait: "{0}：有 {1} 个样本在等待，但{2}"
  semicolon: "；"
  no_worker: "没有在线的工作节点"
  no_taker: "没有工作节点能够承接（{0}）"
  worker_needs_postgres: "工作节点需要 PostgreSQL 账本：请设置 SOUNDING_DATABASE_URL"
  worker_stopped: "工作节点已被停止"
  waiting: "{0} 正在等待任务"
  no_such_platform: "这次运行没有这个平台"
  not_for_workers: "该数据源不能交给工作节点"
  no_login:
    text: "它在这台电脑上尚未登录：请运行 `sounding init-profile {0}`"
    page: "该工作节点所在的电脑尚未登录 {0}"
  taking: "开始承接 {1} 的 {0}"
  leaving: "不承接 {1} 的 {0}：{2}"
  not_named_here: "这台电脑的预设和配置中都没有提到 {0}"
  not_sent_there: "这台电脑的预设和配置都不会把 {0} 发往 {1}"
  not_chosen:
    text: "它不在这个工作节点的 --platform 名单中"
    page: "该工作节点被设为只承接其他平台"
  other_service: "在这台电脑上，这个名称指的是另一个服务"
  browser_not_allowed:
    text: "它要操控浏览器，而 --platform 和这台电脑的配置中都没有列出它"
    page: "它要操控浏览器，而该工作节点没有允许这样做"
  unknown_site: "这台电脑的预设和配置中都没有这个网站"
  planned_elsewhere:
    text:
      "这次运行是在另一台电脑上发起的，“{0}”无法在本机运行：{1}。\
      请用 --config 给 `resume` 指定一个含有它的实验。"
    page: "这次运行是在另一台电脑上发起的，“{0}”无法在本机运行：{1}。请在那台电脑上继续运行。"
  new_plugins: "插件或密钥已变化，正在重新加载"
