"""What the facts judge takes for a claim, whose it is, and whether it is true."""

import random

from facts_kit import check, checking, claims_of, each
from harness import answers


def test_a_claim_has_its_words_and_places(ws):
    text = "先看价格。**远岚V7**续航650公里，售价49.8万元。\n其余略。"
    [claims] = claims_of(ws.run(checking(ws, answers(text))))
    quote = "**远岚V7**续航650公里，售价49.8万元"
    members = "product", "attribute", "stated", "expected", "status", "quote"
    assert [[claim[key] for key in members] for claim in claims] == [
        ["远岚V7", "续航", "650公里", "710km", "wrong", quote],
        ["远岚V7", "价格", "49.8万元", "45.8万元", "outdated", quote]]
    assert text[slice(*claims[1]["span"])] == "49.8万元"
    assert text[slice(*claims[0]["sentence"])] == quote[2:] + "。"


def test_numbers_as_people_write_them(ws):
    check(ws, {
        **each("远岚V7售价{}。", "价格",
               right="45.8万|45.80万元|45万8|45万8千元|458,000元|458000|¥458,000|458k元|４５．８万元|"
                     "四十五万八|四十五点八万元|46万|约45万|45万左右|近46万|超过45万|45万以上|不到46万|"
                     "50万以内|40多万|45.8万起|40-50万|40~50万元|40万至50万|四十万级",
               outdated="49.8万|49万8|498,000元|49.8万起",
               wrong="42.8万|4.58万元|三十万元|约35万|超过50万|不到40万|39.8万起|30-40万|20万级|52万8",
               none="45万|三四十万|几十万|6.5万美元|5000元/月"),
        **each("远岚V7续航{}。", "续航",
               right="710公里|710 km|710千米|441英里|七百一十公里|700公里|700+km|最高710km|710",
               wrong="650公里|最高800km|500 miles|600-650km"),
        **each("远岚V7质保{}。", "质保", right="三年|36个月|3 年", wrong="两年半|五年|3个月|2年6个月"),
        **each("泉悦R6的滤芯寿命为{}。", "滤芯寿命", right="两年半|2.5年|2年6个月|2-3年", wrong="两年|半年"),
        **each("泉悦R6的水箱有{}。", "水箱容量", right="1.5升|1500mL|1500毫升", wrong="2L|500ml"),
        **each("泉悦R6重{}。", "重量", right="12斤|6公斤|6000g|六千克", wrong="6斤|12kg"),
        **each("泉悦R6脱盐率{}。", "脱盐率", right="95%|９５％|90%以上|百分之九十五", wrong="99%|高达98%"),
        **each("泉悦R6通量{}。", "通量", right="800G", wrong="600G"),
        **each("The Kivora X3 costs {}.", "price", right="$1,299|about $1,300|1299 dollars|$1.3k",
               wrong="$999|US$1,599.99|under $1,000", none="€1,099|$99 a month"),
        **each("The Kivora X3 has a {} warranty.", "warranty", right="two-year|24-month",
               wrong="3-year"),
        **each("The Kivora X3 has a range of {}.", "range", right="483 km|up to 300 miles",
               wrong="300 km")})


def test_dates_agree_at_their_own_precision(ws):
    check(ws, {
        **each("远岚V7于{}上市。", "上市时间", right="2024年|2024年3月|2024年3月28日|2024/3/28|二〇二四年三月",
               wrong="2023年|2024年4月|2024年3月18日"),
        **each("The Kivora X3 was released in {}.", "release date",
               right="2024|March 2024|28 March 2024|3/28/2024", wrong="2023|April 2024"),
        "2025年，远岚V7卖得很好。": "", "2025款远岚V7上市了。": ""})


def test_figures_that_are_no_claims(ws):
    check(ws, dict.fromkeys([
        "预算40万的话，可以看远岚V7。", "远岚V7适合40万预算的家庭。", "远岚V7价格比对手贵3万。",
        "远岚V7的售价便宜了30万。", "远岚V7续航提升20%。", "远岚V7续航比老款多500公里。",
        "远岚V7充电10分钟续航400公里。", "远岚V7充电10分钟，续航500公里。", "远岚V7的售价不是39万。",
        "远岚V7续航并没有800公里。", "远岚V7售价39万吗？", "如果远岚V7售价39万，就很值得买。",
        "远岚V7的续航[600]很好。", "远岚V7冬季续航500公里。", "冬天开远岚V7，续航只有500公里。",
        "远岚V7的WLTC续航为600公里。", "远岚V7二手价格30万。", "远岚V7原价49.8万。", "远岚V7优惠3万元。",
        "远岚V7的电池质保8年。", "泉悦R6的滤芯售价399元。", "泉悦R6的安装费是2000元。",
        "远岚V7月销量30万辆。", "远岚V7轴距3105mm。", "远岚V7支持5年免息。", "远岚V7 Max售价52万。",
        "远岚V7高配版售价52万。", "网传远岚V7售价39万。", "远岚V7用户超过30万。", "远岚V7三年后还能卖30万。",
        "远岚V7的续航会衰减到600公里。", "The Kivora X3 is good. Its charger costs $499.",
        "The Kivora X3 costs $900 less than most.", "The Kivora X3 is not $999.",
        "With a budget of $1,000, skip the Kivora X3.", "A refurbished Kivora X3 costs $899.",
        "The Kivora X3 gains 200 miles of range in 15 minutes."], ""))


def test_a_price_cut_states_only_the_new_price(ws):
    check(ws, {"远岚V7的售价从49.8万降至45.8万。": "价格 right",
               "远岚V7售价不是39万，而是45.8万。": "价格 right",
               "远岚V7售价45.8万优惠3万。": "价格 right",
               "泉悦R6售价3299元（双11到手价2599元）。": "价格 outdated"})


def test_the_buyers_figure_is_not_called_wrong(ws):
    records = answers("远岚V7价格在30万左右。", "远岚V7售价30万。", query="30万左右买什么车？")
    assert [len(claims) for claims in claims_of(ws.run(checking(ws, records)))] == [0, 1]


def test_whose_figure_it_is_in_sentences(ws):
    check(ws, {
        "远岚V7售价45.8万，续航650公里；清澜X1售价30万，续航500公里。": "价格 right, 续航 wrong",
        "远岚V7很好。它的售价是39万。": "价格 wrong",
        "远岚V7很好。\n\n它的售价是39万。": "价格 wrong",
        "远岚V7比清澜X1更大，售价39万。": "价格 wrong",
        "清澜X1比远岚V7更大，售价39万。": "",
        "和售价30万的清澜X1相比，售价39万的远岚V7更大。": "价格 wrong",
        "远岚V7（39万）和清澜X1（30万）都不错。": "价格 wrong",
        "清澜X1和远岚V7的售价分别为30万和45.8万。": "价格 right",
        "远岚V7和清澜X1的售价都在30万左右。": "",
        "远岚V7和栖川S6的售价分别为39万元、30万元。": "价格 wrong",
        "泉悦R6净水器售价2599元。": "价格 wrong",
        "泉悦R6比栖川S6便宜600元，售价不到三千。": "价格 right",
        "泉悦R6的滤芯便宜，价格399元。": "",
        "推荐泉悦R6，这款净水器的价格在2500元左右。": "价格 wrong",
        "远岚V7虽然没有激光雷达但续航有650公里。": "续航 wrong",
        "远岚的V7售价39万。": "价格 wrong",
        "远岚V7搭载华为智驾，续航650公里。": "续航 wrong",
        "The Kivora X3 is quiet and costs $999, while the Zendrix costs $899.": "price wrong",
    }, competitor_brands=["清澜X1"])


def test_a_rival_that_nobody_listed_keeps_its_figures(ws):
    check(ws, dict.fromkeys([
        "远岚V7不错，远岚V5售价30万。", "远岚V7不错。V9更大，售价60万。", "远岚V7不错，特斯拉售价30万。",
        "远岚V7不错，而栖川S6的续航是500公里。", "泉悦R6不错。澄汐也很好，售价1999元。",
        "泉悦R6不错，泉悦M2只要1999元。", "泉悦R6不错，你也可以考虑澄汐，价格1999元。",
        "泉悦R6不错，海浪净水器售价1999元。", "泉悦R6不错，同类产品的价格是1999元。",
        "泉悦R6不错，澄汐的售价也是2999元。", "泉悦R6 Pro售价3999元。", "泉悦R60售价3999元。",
        "泉悦R6不错，泉悦小白售价1999元。", "远岚V7不错，远岚MEGA更大，售价55万。",
        "## 泉悦R6的替代品\n- 海浪：售价1999元", "1. 泉悦R6\n   - 很安静\n2. 海浪\n   - 售价：1999元",
        "泉悦R6：很安静\n海浪：售价1999元", "泉悦R6不错。\n\n海浪很安静。\n\n售价1999元。",
        "The Kivora X3 is good. The Zendrix Air costs $899.",
        "The Kivora X3 is good, but the X5 has a range of 400 miles.",
        "The Kivora X3 beats the Zendrix, which costs $899.",
        "The Kivora X3 is good. Apple's model costs $899.",
        "The Kivora X3 is good, and one from Trek costs $899.",
        "The Kivora X3 is good. Blue Fern is cheaper, and costs $899."], ""))


def test_lists_and_tables_either_way_round(ws):
    check(ws, {
        "### 1. 远岚V7\n- **售价**：39万\n- 续航：710km\n### 2. 栖川S6\n- 售价：30万":
            "价格 wrong, 续航 right",
        "续航对比：\n- 栖川S6：500公里\n- 远岚V7：650公里": "续航 wrong",
        "远岚V7\n\n售价：39万\n\n质保：3年": "价格 wrong, 质保 right",
        "1. 远岚\n   - 车型：远岚V7\n   - 优势：续航650公里": "续航 wrong",
        "| 车型 | 价格(万元) | 续航 |\n|---|---|---|\n| 栖川S6 | 30 | 500km |\n| 远岚V7 | 49.8 | 710km |":
            "价格 outdated, 续航 right",
        "| 项目 | 栖川S6 | 远岚V7 |\n|---|---|---|\n| 售价 | 30万 | 45.8万 |\n| 续航（km） | 500 | 650 |":
            "价格 right, 续航 wrong",
        "车型\t价格\t质保\n远岚V7\t大型SUV\n约35万\t3年\n海浪\t30万\t5年": "价格 wrong, 质保 right",
        "## 远岚V7\n\n| 项目 | 参数 |\n|---|---|\n| 售价 | 39万 |\n| 质保 | 5年 |": "价格 wrong, 质保 wrong",
        "## 远岚V7\n\n| 名称 | 售价 |\n|---|---|\n| 海浪 | 39万 |": ""})


def test_versions_and_kinds_of_one_attribute(ws):
    sheet = ("产品,属性,值\n远岚V7,价格,40.98/45.98万\n,纯电续航,280km\n,综合续航,1412km\n"
             ",整车质保,5年或10万公里\n,电池质保,8年\n远岚V5,起售价,24.98万\n")
    check(ws, {
        **each("远岚V7售价{}。", "价格", right="40.98万|45.98万|40.98-45.98万|40.98万起",
               wrong="43.98万|38.98-45.98万|38.98万起"),
        **each("远岚V5售价{}。", "起售价", right="24.98万起", wrong="22.98万|26.98万起", none="27.98万"),
        "远岚V7续航1412公里，纯电续航215公里。": "综合续航 right, 纯电续航 wrong",
        "远岚V7质保5年/12万公里，电池质保8年。": "整车质保 right, 整车质保 wrong, 电池质保 right",
        "远岚V7续航700公里。": ""}, sheet)


def test_aliases(ws):
    check(ws, {"大远售价39万。": "价格 wrong"}, aliases={"远岚V7": ["大远"]})


def in_numerals(number):
    words, gap = "", False
    for place, digit in zip(["千", "百", "十", ""], f"{number:04}"):
        if digit != "0":
            words += "零" * gap + "零一二三四五六七八九"[int(digit)] + place
        gap = digit == "0" and bool(words)
    return words


def test_any_spelling_of_a_value_is_right_and_of_another_wrong(ws):
    rng = random.Random(21)
    wide = str.maketrans("0123456789", "０１２３４５６７８９")
    spellings = [lambda n: f"{n}元", lambda n: f"{n:,}元", lambda n: f"¥{n}.00",
                 lambda n: f"{n / 10_000:.4f}万", lambda n: f"{n}元".translate(wide),
                 lambda n: f"{in_numerals(n // 10_000)}万{'零' * (n % 10_000 < 1000)}"
                           f"{in_numerals(n % 10_000)}元"]
    prices = {f"远岚V{number}": rng.randrange(20_000, 900_000) | 1 for number in range(10, 60)}
    expected = {f"{name}的售价是{spell(price + change)}。": f"价格 {status}"
                for name, price in prices.items() for spell in rng.sample(spellings, 3)
                for change, status in ((0, "right"), (2 * rng.randrange(1, 5000), "wrong"))}
    check(ws, expected, "产品,属性,值\n" + "".join(f"{name},价格,{price}元\n"
                                              for name, price in prices.items()))
