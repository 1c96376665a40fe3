# What cited sites are. docs/reference/publisher-rules.md explains the keys.
# To add sites, write presets/common/sites-NAME.yaml in a plugin folder of your own.
#
# The choice of Chinese sites, and many of their Chinese names and kinds, are adapted from
# data/reference/source_types.csv of CN-GEO, by the GEO Citation Lab contributors
# (https://github.com/yaojingang/geo-citation-lab), which derives from
# https://github.com/WENDAOstudy/cn-geo-citation-dataset. It is licensed under CC BY 4.0
# (https://creativecommons.org/licenses/by/4.0/). Its kinds were regrouped, and other sites, the
# English names, the owners and the advice were added.

# A kind with no advice takes no outside content, and is never advised.
kinds:
  own: {en: Own site, zh: 自有网站}
  rival: {en: Rival's site, zh: 竞品官网}
  unknown: {en: Unknown kind, zh: 类型未知}
  self_publishing:
    en: Self-publishing platform
    zh: 自媒体平台
    advice: {en: 'Publish on {site}', zh: '在{site}发布内容'}
  portal:
    en: News portal
    zh: 门户网站
    advice: {en: 'Publish or place an article on {site}', zh: '在{site}发文或投稿'}
  news:
    en: News media
    zh: 新闻媒体
    advice: {en: 'Offer a story to {site}', zh: '争取{site}的报道'}
  vertical:
    en: Vertical media
    zh: 垂直媒体
    advice: {en: 'Seek a review or an article on {site}', zh: '争取{site}的评测或报道'}
  ranking:
    en: Ranking site
    zh: 榜单网站
    advice: {en: 'Apply to be listed on {site}', zh: '申请{site}的收录'}
  community:
    en: Q&A and community
    zh: 问答社区
    advice: {en: 'Answer and post on {site}, as the brand', zh: '以品牌身份在{site}答疑、发帖'}
  video:
    en: Video
    zh: 视频平台
    advice: {en: 'Publish videos on {site}', zh: '在{site}发布视频'}
  encyclopedia:
    en: Encyclopedia
    zh: 百科
    advice: {en: "Complete the brand's entry on {site}", zh: '完善{site}的品牌词条'}
  shop:
    en: Shop
    zh: 电商平台
    advice: {en: 'Complete the product pages on {site}', zh: '完善{site}的商品页'}
  directory:
    en: Listings and reviews
    zh: 点评与服务平台
    advice: {en: "Complete the brand's listing on {site}", zh: '完善{site}的品牌或门店信息'}
  documents:
    en: Document library
    zh: 文库
    advice: {en: 'Upload documents to {site}', zh: '在{site}上传资料'}
  press_releases:
    en: Press releases
    zh: 新闻稿平台
    advice: {en: 'Issue a release through {site}', zh: '通过{site}发布新闻稿'}
  research: {en: Research and testing, zh: 研究与测评机构}
  complaints: {en: Complaints platform, zh: 投诉平台}
  association: {en: Association, zh: 行业协会}
  government: {en: Government, zh: 政府机构}
  academic: {en: Academic, zh: 学术与教育}
  search: {en: Search engine, zh: 搜索引擎}
  company: {en: Company's site, zh: 企业官网}

# An assistant is an owner's if its platform's name has one of these words.
owners:
  bytedance: {en: ByteDance, zh: 字节跳动, assistants: [doubao, 豆包, 抖音]}
  tencent: {en: Tencent, zh: 腾讯, assistants: [yuanbao, hunyuan, 元宝, 混元]}
  alibaba: {en: Alibaba, zh: 阿里巴巴, assistants: [qianwen, qwen, tongyi, quark, 千问, 通义, 夸克]}
  baidu: {en: Baidu, zh: 百度, assistants: [ernie, wenxin, baidu, 文心, 文小言, 百度]}
  google: {en: Google, zh: 谷歌, assistants: [gemini, google, 谷歌]}
  microsoft: {en: Microsoft, zh: 微软, assistants: [copilot]}
  meta: {en: Meta, zh: Meta, assistants: [meta ai]}
  xai: {en: xAI, zh: xAI, assistants: [grok]}
  amazon: {en: Amazon, zh: 亚马逊, assistants: [rufus, alexa]}
  qihoo: {en: Qihoo 360, zh: 三六零, assistants: [纳米]}
  sina: {en: Sina, zh: 新浪}
  sohu: {en: Sohu, zh: 搜狐}
  netease: {en: NetEase, zh: 网易}
  meituan: {en: Meituan, zh: 美团}
  trip: {en: Trip.com Group, zh: 携程集团}
  autohome: {en: Autohome, zh: 汽车之家}
  pacific: {en: Pacific Online, zh: 太平洋网络}
  future: {en: Future, zh: Future}
  ziff_davis: {en: Ziff Davis, zh: Ziff Davis}
  hearst: {en: Hearst, zh: 赫斯特}
  conde_nast: {en: Condé Nast, zh: 康泰纳仕}

sites:
  self_publishing:
    - {domain: toutiao.com, en: Toutiao, zh: 今日头条, owner: bytedance}
    - {domain: mp.weixin.qq.com, en: WeChat Official Accounts, zh: 微信公众号, owner: tencent}
    - {domain: baijiahao.baidu.com, en: Baijiahao, zh: 百家号, owner: baidu, also: [mbd.baidu.com]}
    - {domain: jingyan.baidu.com, en: Baidu Jingyan, zh: 百度经验, owner: baidu}
    - {domain: uc.cn, en: UC, zh: UC 大鱼号, owner: alibaba, also: [uczzd.cn, 大鱼号]}
    - {domain: xiaohongshu.com, en: Xiaohongshu, zh: 小红书}
    - {domain: weibo.com, en: Weibo, zh: 微博, owner: sina}
    - {domain: chejiahao.autohome.com.cn, en: Autohome Chejiahao, zh: 汽车之家车家号,
       owner: autohome, also: [车家号]}
    - {domain: k.sina.com.cn, en: Sina Kandian, zh: 新浪看点, owner: sina}
    - {domain: csdn.net, en: CSDN}
    - {domain: cnblogs.com, en: Cnblogs, zh: 博客园}
    - {domain: juejin.cn, en: Juejin, zh: 稀土掘金, owner: bytedance}
    - {domain: jianshu.com, en: Jianshu, zh: 简书}
    - {domain: 51cto.com, en: 51CTO}
    - {domain: cloud.tencent.com, en: Tencent Cloud Community, zh: 腾讯云开发者社区, owner: tencent}
    - {domain: developer.aliyun.com, en: Alibaba Cloud Community, zh: 阿里云开发者社区, owner: alibaba}
    - {domain: shangyexinzhi.com, en: Shangye Xinzhi, zh: 商业新知}
    - {domain: yidianzixun.com, en: Yidian Zixun, zh: 一点资讯}
    - {domain: 360doc.com, en: 360doc, zh: 360doc 个人图书馆, also: [360doc.cn]}
    - {domain: medium.com, en: Medium}
    - {domain: substack.com, en: Substack}
    - {domain: linkedin.com, en: LinkedIn, zh: 领英, owner: microsoft}
    - {domain: facebook.com, en: Facebook, owner: meta}
    - {domain: instagram.com, en: Instagram, owner: meta}
    - {domain: x.com, en: X, owner: xai, also: [twitter.com]}
    - {domain: pinterest.com, en: Pinterest}
    - {domain: github.com, en: GitHub, owner: microsoft}
    - {domain: dev.to, en: DEV}

  portal:
    - {domain: sohu.com, en: Sohu, zh: 搜狐, owner: sohu}
    - {domain: 163.com, en: NetEase, zh: 网易, owner: netease}
    - {domain: sina.com.cn, en: Sina, zh: 新浪, owner: sina}
    - {domain: news.qq.com, en: Tencent News, zh: 腾讯新闻, owner: tencent}
    - {domain: qq.com, en: QQ.com, zh: 腾讯网, owner: tencent}
    - {domain: ifeng.com, en: Ifeng, zh: 凤凰网}
    - {domain: china.com, en: China.com, zh: 中华网}
    - {domain: yahoo.com, en: Yahoo, zh: 雅虎}
    - {domain: msn.com, en: MSN, owner: microsoft, also: [msn.cn]}

  news:
    - {domain: people.com.cn, en: "People's Daily Online", zh: 人民网, also: [people.cn]}
    - {domain: news.cn, en: Xinhua, zh: 新华网, also: [xinhuanet.com]}
    - {domain: cctv.com, en: CCTV, zh: 央视网, also: [cctv.cn]}
    - {domain: cnr.cn, en: China National Radio, zh: 央广网}
    - {domain: chinanews.com.cn, en: China News Service, zh: 中国新闻网, also: [chinanews.com]}
    - {domain: china.com.cn, en: China.org.cn, zh: 中国网}
    - {domain: chinadaily.com.cn, en: China Daily, zh: 中国日报网}
    - {domain: gmw.cn, en: Guangming Online, zh: 光明网}
    - {domain: ce.cn, en: China Economic Net, zh: 中国经济网}
    - {domain: cet.com.cn, en: China Economic Times, zh: 中国经济新闻网}
    - {domain: huanqiu.com, en: Huanqiu, zh: 环球网}
    - {domain: youth.cn, en: China Youth Net, zh: 中国青年网}
    - {domain: workercn.cn, en: Workercn, zh: 中工网}
    - {domain: stdaily.com, en: Science and Technology Daily, zh: 科技日报}
    - {domain: jingjiribao.cn, en: Economic Daily, zh: 经济日报}
    - {domain: cnfin.com, en: Xinhua Finance, zh: 新华财经}
    - {domain: guancha.cn, en: Guancha, zh: 观察者网}
    - {domain: thepaper.cn, en: The Paper, zh: 澎湃新闻}
    - {domain: bjnews.com.cn, en: The Beijing News, zh: 新京报}
    - {domain: jiemian.com, en: Jiemian, zh: 界面新闻}
    - {domain: 36kr.com, en: 36Kr, zh: 36氪}
    - {domain: huxiu.com, en: Huxiu, zh: 虎嗅}
    - {domain: tmtpost.com, en: TMTPost, zh: 钛媒体}
    - {domain: caixin.com, en: Caixin, zh: 财新网}
    - {domain: yicai.com, en: Yicai, zh: 第一财经}
    - {domain: cls.cn, en: Cailian Press, zh: 财联社}
    - {domain: nbd.com.cn, en: National Business Daily, zh: 每日经济新闻}
    - {domain: 21jingji.com, en: 21st Century Business Herald, zh: 21财经}
    - {domain: stcn.com, en: Securities Times, zh: 证券时报}
    - {domain: eastmoney.com, en: Eastmoney, zh: 东方财富}
    - {domain: gelonghui.com, en: Gelonghui, zh: 格隆汇}
    - {domain: hexun.com, en: Hexun, zh: 和讯网}
    - {domain: jrj.com.cn, en: JRJ, zh: 金融界}
    - {domain: dzwww.com, en: Dazhong Net, zh: 大众网}
    - {domain: iqilu.com, en: Qilu Net, zh: 齐鲁网}
    - {domain: rednet.cn, en: Rednet, zh: 红网}
    - {domain: southcn.com, en: Southcn, zh: 南方网}
    - {domain: scol.com.cn, en: Sichuan Online, zh: 四川在线}
    - {domain: hkcd.com, en: Hong Kong Commercial Daily, zh: 香港商报}
    - {domain: xnnews.com.cn, en: Xianning Daily, zh: 咸宁日报}
    - {domain: xtrb.cn, en: Xingtai Daily, zh: 邢台日报}
    - {domain: zbnews.net, en: Zibo News, zh: 淄博新闻网}
    - {domain: lfnews.cn, en: Langfang News, zh: 廊坊新闻网}
    - {domain: hezegd.com, en: Heze Broadcasting, zh: 菏泽广电网}
    - {domain: ldqxn.com, en: Liangdian Qianxinan, zh: 亮点黔西南}
    - {domain: redhongan.com, en: "Hong'an Net", zh: 红安网}
    - {domain: nytimes.com, en: The New York Times, zh: 纽约时报}
    - {domain: wsj.com, en: The Wall Street Journal, zh: 华尔街日报}
    - {domain: washingtonpost.com, en: The Washington Post, zh: 华盛顿邮报}
    - {domain: usatoday.com, en: USA Today, zh: 今日美国}
    - {domain: theguardian.com, en: The Guardian, zh: 卫报}
    - {domain: bbc.com, en: BBC, also: [bbc.co.uk]}
    - {domain: cnn.com, en: CNN}
    - {domain: cnbc.com, en: CNBC}
    - {domain: reuters.com, en: Reuters, zh: 路透社}
    - {domain: apnews.com, en: Associated Press, zh: 美联社}
    - {domain: bloomberg.com, en: Bloomberg, zh: 彭博社}
    - {domain: ft.com, en: Financial Times, zh: 金融时报}
    - {domain: forbes.com, en: Forbes, zh: 福布斯}
    - {domain: businessinsider.com, en: Business Insider, zh: 商业内幕}
    - {domain: usnews.com, en: U.S. News, zh: 美国新闻与世界报道}
    - {domain: time.com, en: Time, zh: 时代周刊}
    - {domain: nypost.com, en: New York Post, zh: 纽约邮报}
    - {domain: cbsnews.com, en: CBS News}
    - {domain: thesun.co.uk, en: The Sun, zh: 太阳报, also: [the-sun.com, thesun.ie]}
    - {domain: nymag.com, en: New York Magazine, zh: 纽约杂志}
    - {domain: people.com, en: People}

  vertical:
    - {domain: autohome.com.cn, en: Autohome, zh: 汽车之家, owner: autohome}
    - {domain: dongchedi.com, en: Dongchedi, zh: 懂车帝, owner: bytedance}
    - {domain: yiche.com, en: Yiche, zh: 易车, also: [bitauto.com]}
    - {domain: pcauto.com.cn, en: PCauto, zh: 太平洋汽车, owner: pacific}
    - {domain: xcar.com.cn, en: Xcar, zh: 爱卡汽车}
    - {domain: yoojia.com, en: Youjia, zh: 有驾, owner: baidu}
    - {domain: news18a.com, en: News18a, zh: 网通社}
    - {domain: chexun.com, en: Chexun, zh: 车讯网}
    - {domain: cnautonews.com, en: China Automotive News, zh: 中国汽车报}
    - {domain: gasgoo.com, en: Gasgoo, zh: 盖世汽车}
    - {domain: d1ev.com, en: D1EV, zh: 第一电动}
    - {domain: zol.com.cn, en: ZOL, zh: 中关村在线}
    - {domain: pconline.com.cn, en: PConline, zh: 太平洋科技, owner: pacific}
    - {domain: pchouse.com.cn, en: PChouse, zh: 太平洋家居, owner: pacific}
    - {domain: ithome.com, en: IT Home, zh: IT之家}
    - {domain: mydrivers.com, en: MyDrivers, zh: 快科技}
    - {domain: cnmo.com, en: CNMO, zh: 手机中国}
    - {domain: yesky.com, en: Yesky, zh: 天极网}
    - {domain: it168.com, en: IT168}
    - {domain: ifanr.com, en: ifanr, zh: 爱范儿}
    - {domain: sspai.com, en: SSPAI, zh: 少数派}
    - {domain: leiphone.com, en: Leiphone, zh: 雷峰网}
    - {domain: cheaa.com, en: CHEAA, zh: 中国家电网}
    - {domain: 39.net, en: 39 Health, zh: 39健康网}
    - {domain: 99.com.cn, en: 99 Health, zh: 99健康网}
    - {domain: fh21.com.cn, en: Fuhe Health, zh: 复禾健康}
    - {domain: bohe.cn, en: Bohe Doctor, zh: 博禾医生}
    - {domain: dxy.com, en: Dingxiang Doctor, zh: 丁香医生, also: [dxy.cn]}
    - {domain: ruli.com, en: Ruli, zh: 如丽消费医疗}
    - {domain: canyin88.com, en: Hongcan, zh: 红餐网}
    - {domain: redsh.com, en: Redsh, zh: 红商网}
    - {domain: 10jqka.com.cn, en: Tonghuashun, zh: 同花顺}
    - {domain: stockstar.com, en: Stockstar, zh: 证券之星}
    - {domain: 66law.cn, en: Hualv, zh: 华律网}
    - {domain: techradar.com, en: TechRadar, owner: future}
    - {domain: tomsguide.com, en: "Tom's Guide", owner: future}
    - {domain: tomshardware.com, en: "Tom's Hardware", owner: future}
    - {domain: whathifi.com, en: "What Hi-Fi?", owner: future}
    - {domain: cnet.com, en: CNET, owner: ziff_davis}
    - {domain: pcmag.com, en: PCMag, owner: ziff_davis}
    - {domain: zdnet.com, en: ZDNET, owner: ziff_davis}
    - {domain: wired.com, en: Wired, zh: 连线, owner: conde_nast}
    - {domain: arstechnica.com, en: Ars Technica, owner: conde_nast}
    - {domain: goodhousekeeping.com, en: Good Housekeeping, owner: hearst}
    - {domain: caranddriver.com, en: Car and Driver, owner: hearst}
    - {domain: theverge.com, en: The Verge}
    - {domain: techcrunch.com, en: TechCrunch}
    - {domain: engadget.com, en: Engadget}
    - {domain: digitaltrends.com, en: Digital Trends}
    - {domain: lifewire.com, en: Lifewire}
    - {domain: thespruce.com, en: The Spruce}
    - {domain: foodandwine.com, en: Food & Wine}
    - {domain: realsimple.com, en: Real Simple}
    - {domain: bhg.com, en: Better Homes & Gardens}
    - {domain: bonappetit.com, en: Bon Appétit, owner: conde_nast}
    - {domain: architecturaldigest.com, en: Architectural Digest, owner: conde_nast}
    - {domain: gq.com, en: GQ, owner: conde_nast}
    - {domain: runnersworld.com, en: "Runner's World", owner: hearst}
    - {domain: reviewed.com, en: Reviewed}
    - {domain: soundguys.com, en: SoundGuys}
    - {domain: sleepfoundation.org, en: Sleep Foundation}
    - {domain: edmunds.com, en: Edmunds}
    - {domain: kbb.com, en: Kelley Blue Book}
    - {domain: healthline.com, en: Healthline}
    - {domain: webmd.com, en: WebMD}
    - {domain: nerdwallet.com, en: NerdWallet}
    - {domain: bankrate.com, en: Bankrate}
    - {domain: investopedia.com, en: Investopedia}

  ranking:
    - {domain: maigoo.com, en: Maigoo, zh: 买购网}
    - {domain: chinapp.com, en: Chinapp, zh: 品牌网}
    - {domain: cnpp.cn, en: CNPP, zh: CNPP 品牌榜}
    - {domain: cnpp100.com, en: CNPP100, zh: 品牌100网}
    - {domain: phb123.com, en: Phb123, zh: 排行榜123网}
    - {domain: cnpinpai.cn, en: Cnpinpai, zh: 品牌排行网}
    - {domain: g2.com, en: G2}
    - {domain: capterra.com, en: Capterra}
    - {domain: producthunt.com, en: Product Hunt}

  community:
    - {domain: zhihu.com, en: Zhihu, zh: 知乎}
    - {domain: zhidao.baidu.com, en: Baidu Zhidao, zh: 百度知道, owner: baidu}
    - {domain: tieba.baidu.com, en: Baidu Tieba, zh: 百度贴吧, owner: baidu}
    - {domain: wenwen.sogou.com, en: Sogou Wenwen, zh: 搜狗问问, owner: tencent}
    - {domain: smzdm.com, en: SMZDM, zh: 什么值得买}
    - {domain: douban.com, en: Douban, zh: 豆瓣}
    - {domain: xueqiu.com, en: Xueqiu, zh: 雪球}
    - {domain: cofool.com, en: Cofool, zh: 叩富网}
    - {domain: hupu.com, en: Hupu, zh: 虎扑}
    - {domain: hepan.com, en: Hepan, zh: 蓝色河畔}
    - {domain: mafengwo.cn, en: Mafengwo, zh: 马蜂窝}
    - {domain: v2ex.com, en: V2EX}
    - {domain: reddit.com, en: Reddit}
    - {domain: quora.com, en: Quora}
    - {domain: stackoverflow.com, en: Stack Overflow}

  video:
    - {domain: douyin.com, en: Douyin, zh: 抖音, owner: bytedance}
    - {domain: ixigua.com, en: Xigua Video, zh: 西瓜视频, owner: bytedance}
    - {domain: bilibili.com, en: Bilibili, zh: 哔哩哔哩}
    - {domain: kuaishou.com, en: Kuaishou, zh: 快手}
    - {domain: haokan.baidu.com, en: Haokan Video, zh: 好看视频, owner: baidu}
    - {domain: v.qq.com, en: Tencent Video, zh: 腾讯视频, owner: tencent}
    - {domain: youku.com, en: Youku, zh: 优酷, owner: alibaba}
    - {domain: youtube.com, en: YouTube, owner: google}
    - {domain: tiktok.com, en: TikTok, owner: bytedance}

  encyclopedia:
    - {domain: baike.baidu.com, en: Baidu Baike, zh: 百度百科, owner: baidu}
    - {domain: baike.com, en: Douyin Baike, zh: 抖音百科, owner: bytedance, also: [快懂百科]}
    - {domain: baike.sogou.com, en: Sogou Baike, zh: 搜狗百科, owner: tencent}
    - {domain: baike.so.com, en: 360 Baike, zh: 360百科, owner: qihoo}
    - {domain: wikipedia.org, en: Wikipedia, zh: 维基百科, closed: true}
    - {domain: britannica.com, en: Britannica, zh: 不列颠百科全书, closed: true}

  shop:
    - {domain: jd.com, en: JD.com, zh: 京东}
    - {domain: taobao.com, en: Taobao, zh: 淘宝, owner: alibaba}
    - {domain: tmall.com, en: Tmall, zh: 天猫, owner: alibaba}
    - {domain: 1688.com, en: "1688", zh: 阿里巴巴 1688, owner: alibaba}
    - {domain: alibaba.com, en: Alibaba.com, zh: 阿里巴巴国际站, owner: alibaba}
    - {domain: jinritemai.com, en: Douyin Shop, zh: 抖音电商, owner: bytedance}
    - {domain: pinduoduo.com, en: Pinduoduo, zh: 拼多多, also: [yangkeduo.com]}
    - {domain: suning.com, en: Suning, zh: 苏宁易购}
    - {domain: amazon.com, en: Amazon, zh: 亚马逊, owner: amazon, also: [amazon.co.uk]}
    - {domain: walmart.com, en: Walmart, zh: 沃尔玛}
    - {domain: bestbuy.com, en: Best Buy, zh: 百思买}
    - {domain: target.com, en: Target, zh: 塔吉特}
    - {domain: homedepot.com, en: The Home Depot, zh: 家得宝}
    - {domain: ebay.com, en: eBay}

  directory:
    - {domain: dianping.com, en: Dianping, zh: 大众点评, owner: meituan}
    - {domain: meituan.com, en: Meituan, zh: 美团, owner: meituan}
    - {domain: ctrip.com, en: Ctrip, zh: 携程, owner: trip}
    - {domain: trip.com, en: Trip.com, owner: trip}
    - {domain: qunar.com, en: Qunar, zh: 去哪儿, owner: trip}
    - {domain: ly.com, en: Tongcheng, zh: 同程旅行}
    - {domain: amap.com, en: Amap, zh: 高德地图, owner: alibaba}
    - {domain: bendibao.com, en: Bendibao, zh: 本地宝}
    - {domain: to8to.com, en: Tubatu, zh: 土巴兔}
    - {domain: jia.com, en: Qijia, zh: 齐家网}
    - {domain: hunliji.com, en: Hunliji, zh: 婚礼纪}
    - {domain: jiehun.com.cn, en: Hunbasha, zh: 婚芭莎}
    - {domain: anxjm.com, en: Anxin Franchise, zh: 安心加盟网}
    - {domain: cityhui.com, en: Cityhui, zh: 城市惠}
    - {domain: lieju.com, en: Lieju, zh: 列举网}
    - {domain: 58.com, en: 58.com, zh: 58同城}
    - {domain: zhipin.com, en: BOSS Zhipin, zh: BOSS直聘}
    - {domain: qcc.com, en: Qichacha, zh: 企查查}
    - {domain: tianyancha.com, en: Tianyancha, zh: 天眼查}
    - {domain: aiqicha.baidu.com, en: Aiqicha, zh: 爱企查, owner: baidu}
    - {domain: yelp.com, en: Yelp}
    - {domain: tripadvisor.com, en: Tripadvisor, zh: 猫途鹰}
    - {domain: trustpilot.com, en: Trustpilot}
    - {domain: booking.com, en: Booking.com, zh: 缤客}

  documents:
    - {domain: wenku.baidu.com, en: Baidu Wenku, zh: 百度文库, owner: baidu}
    - {domain: book118.com, en: Book118, zh: 原创力文档}
    - {domain: docin.com, en: Docin, zh: 豆丁网}
    - {domain: renrendoc.com, en: Renrendoc, zh: 人人文库}
    - {domain: doc88.com, en: Doc88, zh: 道客巴巴}

  press_releases:
    - {domain: prnewswire.com, en: PR Newswire, zh: 美通社, also: [prnasia.com]}
    - {domain: businesswire.com, en: Business Wire, zh: 美国商业资讯}
    - {domain: globenewswire.com, en: GlobeNewswire}

  research:
    - {domain: chinabgao.com, en: China Report Hall, zh: 中国报告大厅}
    - {domain: askci.com, en: AskCI, zh: 中商情报网, also: [中商产业研究院]}
    - {domain: iimedia.cn, en: iiMedia, zh: 艾媒咨询}
    - {domain: iresearch.com.cn, en: iResearch, zh: 艾瑞咨询, also: [iresearch.cn]}
    - {domain: qianzhan.com, en: Qianzhan, zh: 前瞻网}
    - {domain: jdpower.com, en: J.D. Power}
    - {domain: consumerreports.org, en: Consumer Reports, zh: 消费者报告}
    - {domain: rtings.com, en: RTINGS}
    - {domain: gartner.com, en: Gartner, zh: 高德纳}
    - {domain: statista.com, en: Statista}

  complaints:
    - {domain: tousu.sina.com.cn, en: Black Cat Complaints, zh: 黑猫投诉, owner: sina, also: [tousu.sina.cn]}
    - {domain: 12365auto.com, en: Chezhi, zh: 车质网}
    - {domain: aqsiqauto.com, en: China Auto Quality, zh: 中国汽车质量网}

  association:
    - {domain: cca.org.cn, en: China Consumers Association, zh: 中国消费者协会}
    - {domain: cpcaauto.com, en: China Passenger Car Association, zh: 乘联分会}

  academic:
    - {domain: cnki.net, en: CNKI, zh: 中国知网}
    - {domain: arxiv.org, en: arXiv}
    - {domain: edu.cn}
    - {domain: edu}
    - {domain: ac.uk}

  government:
    - {domain: gov.cn}
    - {domain: gov}
    - {domain: gov.hk}
    - {domain: gov.uk}
    - {domain: europa.eu}

  search:
    - {domain: baidu.com, en: Baidu, zh: 百度, owner: baidu}
    - {domain: sm.cn, en: Shenma, zh: 神马搜索, owner: alibaba}
    - {domain: quark.cn, en: Quark, zh: 夸克, owner: alibaba}
    - {domain: sogou.com, en: Sogou, zh: 搜狗, owner: tencent}
    - {domain: so.com, en: 360 Search, zh: 360搜索, owner: qihoo}
    - {domain: google.com, en: Google, zh: 谷歌, owner: google}
    - {domain: bing.com, en: Bing, zh: 必应, owner: microsoft}

  company:
    - {domain: apple.com, en: Apple, zh: 苹果}
    - {domain: microsoft.com, en: Microsoft, zh: 微软, owner: microsoft}
