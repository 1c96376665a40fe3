messages:
  archived_with: 它是随所属的客户、实验或被重新评判的那次运行一起归档的，请恢复后者。
  address_of_owners_secret: 这个地址要与本机所有者设置的 {} 一起使用，因此只有所有者能更改它
  bad_client: 客户名称只能有一行，最多 100 个字符（汉字算两个）
  bad_content: content 只能是 questions、records 或 any
  bad_cursor: after 不是上一页给出的 next
  bad_file_name: '文件名最多 200 字节，不能以点开头，也不能含有 / \ : * ? " < > |'
  bad_name: '名称最多 60 个字符（汉字算两个），不能以点开头，也不能含有 / \ :'
  bad_review_filter: review 只能是 none、any 或某种复核结论
  body: 请求正文
  body_limit: 请求正文最多 {} MiB
  cannot_keep_schedules: 暂时无法执行定时运行：{}
  cannot_listen: 无法在 {} 的端口 {} 上监听：{}。请用 --host 和 --port 另行指定。
  cannot_read: 无法读取 {}
  cannot_refresh: 无法确定哪些指标尚未纳入复核：{}
  cannot_set: 不能在工作台中设置 {}。{}
  chain_certificate: 证书链中的第 {} 份证书
  changed: '{} 在读取之后已被修改'
  closing: 工作台正在关闭
  damaged_certificate: 其中第 {} 份证书已损坏
  encrypted_key: 私钥已用口令加密。请生成一份没有口令的副本：openssl pkey -in {} -out 新文件
  exists: '{} 已存在'
  expired: '{}已于 {} 过期'
  expires_soon: '{}将于 {} 过期'
  fixed_account: 不能在这里修改自己的账号和最初的管理员账号
  foreign_directory: '{} 的目录不在本工作区内'
  job_ended: 任务已结束
  key_empty: 请先粘贴内容
  key_entered: '{} 填写了 {}'
  key_in_parts: 内容中间有空格或换行。请只复制一个完整的值
  key_is_address: 这是一个地址，不是密钥
  key_masked: 有一部分被星号或省略号遮住了。请复制完整的值，有些服务只在创建时显示一次
  key_not_address: 请填写以 https:// 开头的地址
  key_not_ascii: 内容中有中文、全角或其他特殊字符。请只复制值本身
  key_removed: '{} 删除了 {}'
  key_too_long: 内容过长，不可能是密钥
  leads_elsewhere: '{}/{} 指向别处，因此不会写入'
  nameless_certificate: 证书没有 subjectAltName，浏览器会拒绝它
  names_variable: 不能在工作台中指定密钥所在的变量
  needs_admin: 只有管理员才能执行此操作
  needs_allow_runs: “{}”可能修改数据或产生费用，而本服务器是只读的。它的所有者可以在启动时加上 --allow-runs。
  needs_content: “{}”需要的是文件的内容，而不是文件名
  needs_site_logins: 需要管理员先允许你登录网站
  no_certificate: 其中没有证书，而 --tls-cert 必须指向证书文件
  no_content: 请提供 yaml 或 document
  no_digest: scrypt 计算失败
  no_gestures: gestures 必须是列表，最多 500 项
  no_host: 没有这个主机
  no_input: 该任务不接受输入
  no_job: 没有这个任务，工作台可能已经重启
  no_length: 请求正文必须带有 Content-Length，且不能使用内容编码
  no_limit: limit 不能小于 1
  no_login: 请先登录
  no_private_key: 其中没有完整的私钥，而 --tls-key 必须指向私钥文件
  no_random: 系统未能提供随机数
  no_tls: 无法启用 TLS
  no_window: 该任务没有打开的窗口
  not_a_key: 这里只能填写预设或所有者的文件中指定的密钥
  not_a_name: name 应是某个平台或网站的名称，而不是文件夹
  not_found:
    text: 找不到所请求的内容（no {}）
    page: 要找的内容不存在，或已被删除。
  not_json: '{}不是 JSON'
  not_object: “{}”必须是 JSON 对象
  not_ordinary:
    text: “{}”不是工作区中的普通文件
    page: “{}”不是本工作区中的文件，请先上传。
  not_pem: 这不是 PEM 文件。PEM 是文本，其中有一行以 -----BEGIN 开头。.pfx 或 .der 文件可以用 openssl 转换。
  not_text: 有参数不是 UTF-8 文本
  not_whole: “{}”必须是 0 到 {} 之间的整数
  not_yet_valid: '{}要到 {} 才生效。本机的时钟准确吗？'
  not_your_job: 只有发起者 {} 才能执行此操作
  one_form: file、yaml 和 document 必须且只能提供一个
  one_selection: 请只给出 runs，或者给出 client、experiment 中的一个或两个
  only_views: 查看者只能查看结果
  outdated: '{} 的指标或文件暂时未能更新：{}'
  own_certificate: 证书
  owners_place: 只有本机的所有者可以在 configs/ 下的文件中这样做。
  running: '{} 仍在运行'
  schedule_incomplete: 运行结束时还有 {} 条未执行或未评判
  schedule_lost: 工作台在启动这次运行时停止了
  schedule_no_login: 负责这个定时运行的服务器都还没有登录 {}
  schedule_not_started: '{} 的定时运行未能开始：{}'
  schedule_over_budget: 客户“{}”当月的预算已用完，因此跳过了一次运行
  schedule_records_failed: '{} 条失败，第一条的原因是：{}'
  schedule_unreported: 运行未完成，可能是数据源已过时，或者指标、报告、消息提醒出了错
  sees_all: 只有查看者才能限定客户，分析师和管理员可以看到所有客户
  short_password: 密码至少需要 {} 个字符
  terminal_only: 命令 `{}` 只能在终端中执行
  too_deep: '{}的嵌套层数过多'
  too_large: 请求正文过大
  too_many_jobs: 已有 16 个任务在进行。请等待其中一个结束，或停止一个。
  too_many_logins: 登录失败次数过多，请一分钟后再试。
  unfit_certificate: OpenSSL 不接受它：{}
  unknown_address:
    text:
      "“{0}”要这样使用变量 {1}，须先经本机的所有者允许。请所有者把下面的内容写入 configs/ 下的一个 YAML 文件，\
      再由管理员在“平台与登录”页填写它的值：{2}"
    page:
      "变量 {1} 须先经本机的所有者允许，才能在这里使用。请所有者把下面的内容写入 configs/ 下的一个 YAML 文件，\
      再由管理员在“平台与登录”页填写它的值：{2}"
  uses_profile: “{}”使用浏览器配置，因此不能在工作台中修改它的参数。{}
  viewer_needs_client: 请为查看者选择客户
  wrong_host: 工作台不认识这个主机名。可用 SOUNDING_WORKBENCH_HOSTS 添加。
  wrong_key: 这个私钥与 {} 中的第一份证书不配对
  wrong_method: 只接受 GET 和 POST
  wrong_origin: 请求来自其他网站的页面
  wrong_password:
    text: 用户名或密码不正确
    page: 用户名或密码不正确。
  wrong_token: 令牌有误、已被撤销或已过期
  wrong_type: Content-Type 必须是 {}
  busy: "等待插件处理的请求过多，请稍后重试。"
  no_answer: "有插件在 15 分钟内仍未完成"
