# What a page's title says that it is. docs/reference/publisher-rules.md explains the keys.
# The first kind with a word in the title wins. In a word, # is a number and * a few characters.
kinds:
  - id: profile
    en: Profile or product page
    zh: 品牌或产品介绍
    words: [百科, 官网, 官方网站, 旗舰店, 简介, 品牌介绍, 公司介绍, 参数配置, 报价*图片, 首页,
            wikipedia, official site, official website, about us, amazon.com, specifications]
  - id: comparison
    en: Comparison
    zh: 对比横评
    words: [对比, 横评, 对决, 比较, 区别, 哪个好, 哪个更, 谁更, 二选一, pk, vs, versus, compared,
            comparison, difference between, alternatives]
  - id: ranking
    en: Ranking or list
    zh: 榜单推荐
    words: [排行, 排名, 榜单, 榜*公布, 榜*出炉, 榜*发布, 销量榜, 口碑榜, 推荐榜, 热销榜, 登顶, 夺冠,
            十大, 十强, 前十, 盘点, 精选, '#款*推荐', '#家*推荐', '推荐*#款', 品牌推荐, 排第#,
            top#, 'top #', best, ranked, ranking, rankings, top picks, top-rated, favorite]
  - id: review
    en: Review
    zh: 评测体验
    words: [评测, 测评, 实测, 试驾, 试用, 开箱, 上手, 使用体验, 真实体验, 深度体验, 使用感受, 值得买吗,
            review, reviews, hands-on, tested, i tried]
  - id: study
    en: Study or report
    zh: 研究报告
    words: [报告, 研究, 调研, 调查, 白皮书, 指数, 满意度, 行业分析, 市场分析, 市场规模,
            report, study, survey, statistics, market size]
  - id: guide
    en: Guide
    zh: 指南攻略
    words: [指南, 攻略, 教程, 避坑, 怎么选, 如何选, 怎样选, 选购, 技巧, 注意事项, 科普, 一文, '#招',
            guide, how to, tips, explained, what to look for, need to know]
  - id: news
    en: News
    zh: 新闻资讯
    words: [发布, 上市, 亮相, 首发, 预售, 推出, 宣布, 官宣, 曝光, 召回, 融资, 开业, 获奖, 荣获,
            announces, launches, unveils, recalls, introduces]
  - id: question
    en: Q&A
    zh: 问答
    words: [怎么样, 好不好, 好用吗, 靠谱吗, 哪家好, 有哪些, 是什么, 为什么, 多少钱, 求推荐, 请问, 如何评价,
            百度知道, 问答, faq, what is, should i, anyone, worth it]
