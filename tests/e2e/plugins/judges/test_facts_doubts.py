"""Figures that look like claims and are none, and values that are more than one number."""

import pytest
from facts_kit import check, checking, claims_of, each, statuses
from harness import answers

SHEET = """产品,属性,值,旧值,关键词
泉悦R6,价格,2999元,,
,通量,800G,,
,滤芯寿命,3年,,
,废水比,3:1,,
皓齿口腔,门店数量,120家,80家,门店
,种植牙价格,5800元,,种植牙
,洗牙价格,198元,,洗牙
贝禾3段,DHA含量,120mg/100g,,DHA
,乳铁蛋白,450mg/100g,,
,蛋白质,15g/100g,,
,适用年龄,12-36个月,,
,价格,298元/罐,,
云笺,价格,99元/人/月,,
远岚V7,价格,45.8万,,
,充电功率,65W,,
CloudNote,price,$12/month,,
,free trial,14 days,,
"""
OPENING = "泉悦R6是一款厨下式净水器。\n\n"
SECTIONS = "### 一、核心参数\n- **通量**：600G\n- **滤芯寿命**：5年\n\n### 二、价格\n- **售价**：3599元"
ALL_WRONG = "通量 wrong, 滤芯寿命 wrong, 价格 wrong"


def found(ws, query, *texts):
    run = ws.run(checking(ws, answers(*texts, query=query), SHEET))
    return [len(claims) for claims in claims_of(run)]


def test_an_answer_about_one_product_names_it_once(ws):
    table = "## 参数\n\n| 项目 | 参数 |\n|---|---|\n{}| 通量 | 600G |\n| 售价 | 3599元 |"
    check(ws, {
        OPENING + SECTIONS: ALL_WRONG,
        OPENING + SECTIONS.replace("### ", ""): ALL_WRONG,
        OPENING + SECTIONS.replace("\n- **通", "\n- **过滤**：陶氏RO膜\n- **通"): ALL_WRONG,
        "泉悦R6是泉悦推出的净水器，采用RO反渗透技术，主打大通量。\n\n" + SECTIONS: ALL_WRONG,
        OPENING + "## 价格\n目前官方售价为3599元。": "价格 wrong",
        OPENING + "## 优点\n- RO膜寿命长\n\n" + SECTIONS: ALL_WRONG,
        OPENING + "很安静。\n\n**售价**：3599元": "价格 wrong",
        OPENING + table.format(""): "通量 wrong, 价格 wrong",
        OPENING + table.format("| 型号 | 泉悦R6 |\n"): "通量 wrong, 价格 wrong",
        OPENING + table.format("| 型号 | 海浪 |\n"): "",
        "CloudNote is a notes app.\n\n## Pricing\n- Price: $15/month": "price wrong"}, SHEET)
    later = "好的，下面介绍泉悦R6。\n\n" + SECTIONS
    assert found(ws, "泉悦R6怎么样？", later) == [3]
    assert found(ws, "净水器怎么选？", later) == [0]
    assert found(ws, "泉悦R6和远岚V7哪个好？", OPENING + SECTIONS) == [0]


def test_a_section_about_something_else_is_not_the_products(ws):
    texts = [OPENING + rest for rest in [
        "## 同类产品\n- 售价：1999元", "## 海浪\n- 售价：1999元", "## 滤芯\n- 售价：1299元",
        "## 选购建议\n- 通量：600G", "## 价格\n### 海浪\n- 售价：1999元", "## 价格\n- 海浪：1999元",
        "栖川S6也不错。\n\n" + SECTIONS, "也可以看看美的。\n\n" + SECTIONS,
        "澄汐也很好。\n\n" + SECTIONS, "## 保养\n- 价格：399元",
        "## 参数\n\n| 项目 | 海浪 |\n|---|---|\n| 售价 | 1999元 |"]]
    texts += ["栖川S6和泉悦R6都不错。\n\n" + SECTIONS, "泉悦R6和栖川S6都不错。\n\n" + SECTIONS]
    assert found(ws, "泉悦R6怎么样？", *texts) == [0] * len(texts)


def test_a_clause_with_its_own_subject_is_not_about_the_product(ws):
    others = ("公立医院种植牙要12000元|私立诊所洗牙一般300元|私立诊所洗牙300元|公立的种植牙要12000元|"
              "进口种植牙12000元|医院洗牙300元|瑞尔种植牙15000元|种植牙在公立医院要12000元|"
              "洗牙私立诊所300元|洗牙一般要300元|公立医院更贵，种植牙要12000元|"
              "而三甲医院种植牙12000元，洗牙300元|国内医院种植牙12000元|在公立医院，种植牙要12000元")
    english = ("Notion costs $8 per month|Bear is cheaper. It costs $8 per month|"
               "Notion pricing starts at $8 per month|Paper planners cost $8 per month|"
               "Craft offers a 30-day free trial|Notion: $8 per month|"
               "For Notion, the price is $8 per month")
    check(ws, {
        **each("皓齿口腔很好，{}。", "", none=others),
        **each("CloudNote is good. {}.", "", none=english),
        "皓齿口腔种植牙5800元，公立医院种植牙要12000元。": "种植牙价格 right",
        "皓齿口腔洗牙198元，私立诊所洗牙一般300元。": "洗牙价格 right",
        "皓齿口腔种植牙5800元 公立医院种植牙12000元": "种植牙价格 right",
        "皓齿口腔洗牙198元，贵的洗牙要300元。": "洗牙价格 right",
        "皓齿口腔种植牙5800元，洗牙300元。": "种植牙价格 right, 洗牙价格 wrong",
        "皓齿口腔是连锁机构，洗牙300元。": "洗牙价格 wrong",
        "CloudNote costs $12 per month. Notion costs $8 per month.": "price right",
        "CloudNote is good. It costs $8 per month.": "price wrong"}, SHEET)


def test_plans_and_history_are_not_todays_facts(ws):
    check(ws, {
        **each("皓齿口腔{}。", "门店数量",
               none="计划到2028年门店达到300家|的目标是300家门店|门店将达300家|预计门店达到300家|"
                    "2015年有30家门店|成立之初有30家门店|三年前有30家门店|新开了20家门店|要在五年内把门店扩展到300家",
               wrong="有将近300家门店|成立于2012年，目前在全国有300家门店"),
        "到2028年底，皓齿口腔门店达到300家。": "",
        **each("{} $15 per month.", "", none="CloudNote will cost|In 2019, CloudNote cost")}, SHEET)


def test_figures_compare_only_on_one_basis(ws):
    check(ws, {
        **each("贝禾3段的DHA含量为{}。", "DHA含量", right="120mg/100g|120毫克/百克|0.12g/100g",
               wrong="100mg/100g|17mg/100g",
               none="17mg/100ml|5.6mg/100kJ|120mg/100ml|30mg/25g|100mg/份|960mg/罐|17mg"),
        **each("贝禾3段{}。", "乳铁蛋白", right="每100g含乳铁蛋白450mg|乳铁蛋白450mg/100g",
               wrong="乳铁蛋白45mg/100g", none="每100ml含乳铁蛋白400mg|每罐含乳铁蛋白3600mg"),
        "| 每100ml | 贝禾3段 |\n|---|---|\n| DHA | 100mg |": "",
        "贝禾3段每100ml奶液中，DHA含量为100mg。": "",
        "贝禾3段的蛋白质每100g含15g。": "蛋白质 right",
        **each("贝禾3段售价{}。", "价格", right="298元", wrong="398元|398元/罐",
               none="1788元/箱|199元/盒|37元/100g"),
        **each("云笺的价格为{}。", "价格", right="99元/月", wrong="199元/人/月|每人每月199元",
               none="1188元/年|每年1188元"),
        **each("皓齿口腔种植牙{}。", "种植牙价格", right="5800元/颗", wrong="8800元/颗|每颗8800元",
               none="16000元/半口")}, SHEET)


def test_a_ratio_is_one_figure(ws):
    check(ws, each("泉悦R6的废水比为{}。", "废水比", right="3:1|3：1|3比1|6:2", wrong="1:1|1:3|2:1|2.5:1"),
          SHEET)


@pytest.mark.parametrize("attribute, value", [
    ("营业时间", "9:00-18:00"), ("开放", "9:00-18:00"), ("开放", "9点-18点"), ("客服", "24/7"),
    ("质保", "整机1年，滤芯3年"), ("质保", "1年（整机）/3年（滤芯）"), ("存储", "8GB+256GB"),
    ("配比", "1:2:3"), ("客服电话", "400-820-1234"), ("客服电话", "95338"), ("客服", "400-820-1234"),
    ("客服", "400 820 1234"), ("客服", "010-12345678"), ("固件", "1.2.3"), ("固件版本", "3.10")])
def test_a_compound_value_or_a_code_is_a_fact_in_words(ws, attribute, value):
    records = answers(f"泉悦R6的{attribute}是{value}。", f"泉悦R6整机{attribute}3年。")
    run = ws.run(checking(ws, records, f"产品,属性,值\n泉悦R6,{attribute},{value}\n"))
    assert [row["result"] for row in run["evals"]] == [
        {"claims": [], "unchecked": [f"泉悦R6 {attribute}"]}] * 2


def test_values_of_versions_stay_alternatives(ws):
    sheet = "产品,属性,值\n远岚V7,价格,标准版40.98万，Max版45.98万\n"
    assert set(statuses(ws, ["远岚V7售价40.98万。", "远岚V7售价45.98万。"], sheet).values()) == {"价格 right"}


def test_and_some_ends_at_the_next_round_number(ws):
    check(ws, {
        **each("皓齿口腔有{}门店。", "门店数量", right="100多家|一百余家|超过80家|100+家", outdated="80多家|八十余家",
               wrong="90余家|20多家|200多家", none="110多家"),
        **each("泉悦R6售价{}。", "价格", right="2000多元|两千多|2900多元", wrong="1000多元|1000元出头")}, SHEET)


def test_stages_and_other_spellings_of_a_unit(ws):
    check(ws, {
        **each("贝禾3段适用年龄{}。", "适用年龄", right="12-36个月", wrong="6-12个月|36-72个月"),
        **each("泉悦R6的通量是{}。", "通量", right="800加仑|800GPD", wrong="600加仑", none="2L/min"),
        **each("远岚V7售价{}。", "价格", right="45.8w|40-50W", wrong="39w"),
        "远岚V7售价实惠快充65w。": "充电功率 right"}, SHEET)
    check(ws, {"泉悦R6通量600G。": "通量 wrong"}, "产品,属性,值\n泉悦R6,通量,800加仑\n")
