// The words that a company's name has besides its own, in the form that `listed_words` reads.
#pragma once

#include <string_view>

namespace sounding::prose {

inline constexpr std::string_view company_word_lists = R"(
registered_forms  有限公司, 股份有限公司, 有限责任公司, 股份公司, 有限合伙, 律师事务所,
    会计师事务所, 事务所, LLC, L.L.C, LLP, PLLC, PC, P.C, Inc, Incorporated, Ltd, Limited, Corp,
    Corporation, GmbH, PLC, Pty, Pte, S.A, S.p.A, B.V, N.V, AG, K.K, 株式会社

company_words  集团, 控股, 股份, 公司, 分公司, 总公司, 企业, 官方旗舰店, 旗舰店, 专卖店, 工作室,
    品牌, Co, & Co, Company, Companies, Group, Holdings, Holding

# Trade words that say nothing of what a company does.
vague_trades  科技, 技术, 实业, 发展, 产业, 工业, 国际, 管理, 服务, 贸易, 商贸, 销售, 投资, 制造,
    工程, 连锁, 用品, 制品, 产品, 股份, 控股, 集团, 中心, Technologies, Communications, Technology,
    Tech, International, Global, Industries, Enterprises, Services, Solutions, Brands, Products

trades  汽车, 新能源, 车业, 车辆, 电动车, 摩托, 轮胎, 养车, 汽修, 汽配, 汽服, 改装, 贴膜, 租车,
    出行, 驾校, 学车, 家居, 家具, 家私, 定制, 全屋定制, 橱柜, 厨柜, 衣柜, 木业, 木门, 门业, 门窗,
    地板, 板材, 卫浴, 洁具, 陶瓷, 瓷砖, 涂料, 建材, 五金, 照明, 灯饰, 家纺, 床垫, 寝具, 装饰, 装潢,
    装修, 家装, 整装, 设计, 建筑, 建设, 建工, 园林, 防水, 置业, 房产, 物业, 电器, 家电, 厨电, 厨卫,
    电气, 电子, 电工, 电机, 电梯, 电缆, 电池, 空调, 净水, 光电, 光伏, 能源, 电力, 环保, 环境, 手机,
    电脑, 数码, 通信, 通讯, 信息, 网络, 软件, 数据, 智能, 智造, 互联, 在线, 电子商务, 半导体,
    机器人, 自动化, 机械, 机电, 重工, 重机, 精工, 精密, 装备, 设备, 仪器, 仪表, 模具, 材料, 新材,
    新材料, 化工, 化学, 塑业, 钢铁, 铝业, 纸业, 纸品, 包装, 印刷, 纺织, 服饰, 服装, 鞋业, 皮具,
    箱包, 珠宝, 眼镜, 钟表, 文具, 玩具, 乐器, 钢琴, 体育, 运动, 健身, 瑜伽, 户外, 食品, 饮品, 饮料,
    乳业, 乳品, 牧业, 农业, 米业, 粮油, 酒业, 酒厂, 酒庄, 啤酒, 茶业, 茶叶, 茗茶, 茶饮, 茶厂, 咖啡,
    餐饮, 火锅, 烘焙, 味业, 药业, 制药, 医药, 药房, 大药房, 生物, 健康, 养生, 养生茶, 保健, 医疗,
    医院, 诊所, 门诊, 门诊部, 口腔, 齿科, 牙科, 眼科, 体检, 医美, 整形, 美容, 美妆, 化妆品, 日化,
    母婴, 宠物, 动物医院, 月子中心, 养老, 家政, 保洁, 搬家, 物流, 快递, 速运, 快运, 货运, 供应链,
    旅游, 旅行, 旅行社, 国旅, 酒店, 民宿, 客栈, 金融, 资本, 支付, 财税, 财务, 会计, 律所, 咨询,
    人力, 人力资源, 知识产权, 检测, 认证, 教育, 培训, 学校, 网校, 留学, 考研, 英语, 文化, 创意,
    传媒, 传播, 广告, 营销, 影业, 摄影, 影像, 映像, 婚纱, 旅拍, 婚庆, 婚礼, 冷链, 塑料, 演艺, 视听,
    编程, 设计院, 俱乐部, 厂, 超市, 便利店, 百货, 商城, Motors, Motor, Auto, Automotive, Electric,
    Electronics, Appliances, Systems, Software, Labs, Networks, Wireless, Digital, Media, Studio,
    Studios, Design, Marketing, Agency, Consulting, Partners, Associates, Law, Legal, Capital,
    Financial, Insurance, Realty, Properties, Homes, Construction, Builders, Contractors,
    Contracting, Remodeling, Roofing, Plumbing, Heating, Cooling, HVAC, Electrical, Painting,
    Flooring, Landscaping, Cleaning, Moving, Movers, Logistics, Airlines, Airways, Hotels, Resorts,
    Travel, Foods, Beverages, Brewing, Coffee, Tea, Bakery, Pharmaceuticals, Pharma, Health,
    Healthcare, Medical, Dental, Clinic, Fitness, Cosmetics, Apparel, Furniture, Energy, Solar,
    Manufacturing, Engineering, Machinery, Security

# Firms of one name in these trades are different firms.
licensed_trades  地产, 航空, 银行, 保险, 人寿, 财险, 证券, 基金, Bank, Credit Union

name_fillers  the, of, and, com, cn, net, io, mobile, model, pro, max, plus, ultra, one

# Places that start names. The dictionary has the smaller ones.
places  中国, 北京, 上海, 天津, 重庆, 河北, 山西, 辽宁, 吉林, 黑龙江, 江苏, 浙江, 安徽, 福建, 江西,
    山东, 河南, 湖北, 湖南, 广东, 海南, 四川, 贵州, 云南, 陕西, 甘肃, 青海, 台湾, 内蒙古, 广西,
    西藏, 宁夏, 新疆, 香港, 澳门, 广州, 深圳, 杭州, 南京, 苏州, 成都, 武汉, 西安, 长沙, 郑州, 济南,
    青岛, 合肥, 福州, 厦门, 宁波, 无锡, 常州, 南通, 徐州, 扬州, 温州, 绍兴, 嘉兴, 金华, 台州, 义乌,
    东莞, 佛山, 珠海, 中山, 惠州, 汕头, 江门, 泉州, 南昌, 昆明, 贵阳, 南宁, 海口, 三亚, 太原,
    石家庄, 唐山, 保定, 沈阳, 大连, 长春, 哈尔滨, 兰州, 西宁, 银川, 乌鲁木齐, 呼和浩特, 拉萨, 烟台,
    潍坊, 临沂, 洛阳, 昆山, 顺德, 黄岩, 慈溪, 余姚, 海宁, 桐乡, 永康, 温岭, 乐清, 诸暨, 安吉, 江山,
    常熟, 江阴, 宜兴, 张家港, 太仓, 晋江, 石狮, 南安, 美国, 英国, 德国, 法国, 意大利, 西班牙, 瑞士,
    瑞典, 丹麦, 芬兰, 挪威, 荷兰, 奥地利, 比利时, 日本, 韩国, 泰国, 新加坡, 澳洲, 澳大利亚, 新西兰,
    加拿大
)";

}  // namespace sounding::prose
