"""The fact sheet as people save it, and what becomes of runs when it changes."""

import datetime
import json

import openpyxl
import pytest
from facts_kit import SHEET, checking, claims_of, shown, statuses, table
from harness import answers
from standin import answer
from workbench_client import Workbench

TEXT = "远岚V7售价45.8万，续航650公里。远岚V5售价30万。"
FOUND = {TEXT: "价格 right, 续航 wrong, 价格 right"}
PLAIN = "产品,属性,值\n远岚V7,价格,45.8万元\n远岚V7,续航,710km\n远岚V5,价格,30万元\n"


@pytest.mark.parametrize("sheet", [
    PLAIN.encode("gbk"), PLAIN.encode("utf-8-sig"), PLAIN.replace(",", "\t").encode("utf-16"),
    PLAIN.replace("产品,属性,值", "product,attribute,value").encode("gbk"),
    "远岚事实表\n2026年4月\n\n" + PLAIN.replace(",", ";") + "注：以官网为准\n",
    "序号,值（必填）,属性,产品名称\n1,45.8,价格（万元）,远岚V7\n2,710,续航(km),\n3,300000,价格,远岚V5\n",
    "产品,属性,值,单位\n远岚V7,,,\n,价格,45.8,万元\n,,52.8,万元\n,续航,710,公里\n远岚V5,价格,30,万\n",
    *(PLAIN.replace("产品,属性,值", header) for header in [
        "产品名称,参数项,参数值", "型号,项目,内容", "品牌,事实项,标准值", "名称,项目,参数", "Brand,Feature,Details"]),
    "品牌,产品,属性,值\n远岚,远岚V7,价格,45.8万\n远岚,远岚V7,续航,710km\n远岚,远岚V5,价格,30万\n",
    "参数,品牌,远岚V7,远岚V5\n价格,远岚,45.8万,30万\n续航,远岚,710km,\n",
    "属性,远岚V7,远岚V5,备注\n价格(万元),45.8,30,含税\n续航,710km,-,\n",
    "车型,远岚V7,远岚V5\n价格,45.8万,30万\n续航,CLTC 710km,\n",
    "产品,价格,续航(km)\n远岚V7,45.8万,710\n远岚V5,30万,/\n",
], ids=lambda sheet: str(len(sheet)))
def test_layouts_and_encodings_give_the_same_claims(ws, sheet):
    assert statuses(ws, [TEXT], sheet) == FOUND


def test_a_workbook_with_merged_cells_dates_and_percentages(ws):
    book = openpyxl.Workbook()
    book.active.append(["填写说明", "每行一条"])
    sheet = book.create_sheet("事实")
    for row in [["泉悦产品参数"], ["产品", "属性", "值"], ["泉悦R6", "脱盐率", 0.95],
                [None, "上市时间", datetime.date(2024, 3, 28)], [None, "价格", 2999]]:
        sheet.append(row)
    sheet.merge_cells("A3:A5")
    sheet["C3"].number_format, sheet["C5"].number_format = "0%", '"¥"#,##0.00'
    book.save(ws.folder / "facts.xlsx")
    text = "泉悦R6于2024年3月上市，脱盐率99%，售价2999元。"
    assert statuses(ws, [text], None, "facts.xlsx") == {text: "上市时间 right, 脱盐率 wrong, 价格 right"}


@pytest.mark.parametrize("rows, cause", [
    (",价格,45万", "row 2: this row has no product"),
    ("远岚V7,,45万", "row 2: this row has a value but no attribute"),
    ("远岚V7,价格,45万\n,续航,", 'row 3: "续航" has no value'),
    ("远岚V7,续航,710", 'row 2: "710" of "续航" has no unit'),
    ("远岚V7,价格,45.8", 'row 2: "45.8" of "价格" has no unit'),
    ('远岚V7,价格,"45,8万"', 'row 2: "45,8万" can be read in more than one way'),
    ("远岚V7,价格,52-45万", 'row 2: "52-45万" can be read in more than one way'),
    ("远岚V7,上市时间,03/04/2024", 'row 2: "03/04/2024" is not a date'),
    ("远岚V7,上市时间,45379", 'row 2: "45379" is not a date'),
    ("远岚V7,上市时间,03.04.2024", 'row 2: "03.04.2024" is not a date'),
    ("远岚V7,价格(万元),4.58E+01", 'row 2: "4.58E+01" can be read in more than one way'),
    ("", "has no facts")])
def test_a_mistake_names_its_row_and_cause(ws, rows, cause):
    assert cause in ws.refusal(checking(ws, answers(TEXT), f"产品,属性,值\n{rows}\n"))


@pytest.mark.parametrize("sheet, cause", [
    ("产品,属姓,值\n远岚V7,价格,45万\n",
     "Not found: attribute (属性). The headers in this row are: 产品, 属姓, 值"),
    ("品牌,事实项,甲\n远岚V7,价格,45万\n", "Not found: value (值). The headers"),
    ("产品,甲,乙\n远岚V7,1,2\n", "row 1: a fact sheet needs the columns"),
    ("产品,属性,值,值\n远岚V7,价格,45万,46万\n", 'two columns are headed "值"'),
    ("product,attribute,value\nCafés,price,$5\n".encode("cp1252"), "this is not UTF-8 text")])
def test_a_sheet_that_could_be_misread_is_refused(ws, sheet, cause):
    assert cause in ws.refusal(checking(ws, answers(TEXT), sheet))


def test_the_sheet_is_beside_the_experiment(ws):
    experiment = checking(ws, answers(TEXT), None)
    ws.write("client/facts.csv", PLAIN)
    assert len(claims_of(ws.command("run", ws.write("client/exp.yaml", experiment)))[0]) == 3


def review(ws, run, label, based_on=0, code=0):
    return ws.call("review", run.id, run["outputs"][0]["output_id"], "--decision",
                   "needs_correction", "--label", label, "--reason", "看原文", "--quote", "650",
                   "--based-on", based_on, code=code)


def test_a_reviewer_corrects_or_dismisses_a_claim(ws):
    run = ws.run(checking(ws, answers(TEXT), PLAIN))
    assert "远岚V7 续航 650公里" in review(ws, run, "right=[600公里]", code=2).stderr
    review(ws, run, "outdated=[650公里]")
    assert table(run, "facts", "fact", "outdated", "wrong")[0] == ("远岚V7 续航", 1, 0)
    review(ws, run, "dismissed=[远岚V7 续航 650公里]", 1)
    assert run["metrics"]["facts"]["total"]["right_share"] == 1


def test_the_workbook_lists_each_answers_statements_in_words(ws):
    text = "远岚V7售价49.8万，续航650公里，质保3年。"
    run = ws.run({**checking(ws, answers(text)),
                  "reporters": [{"type": "xlsx", "params": {"language": "en"}}]})
    rows = [row for sheet in openpyxl.load_workbook(run.folder / "report.xlsx")
            for row in sheet.values]
    header = next(row for row in rows if "Wrong statements" in row)
    cells = dict(zip(header, rows[rows.index(header) + 1]))
    assert [cells[f"{status} statements"] for status in ("Wrong", "Outdated", "Right")] == [
        "远岚V7 续航 650公里 (≠ 710km)", "远岚V7 价格 49.8万 (≠ 45.8万元)", "远岚V7 质保 3年"]
    assert cells["Evidence"] == text[:-1]
    review(ws, run, "right=[650公里]")
    assert "said_wrong" not in run["evals"][0]["corrected_result"]


def test_only_an_edit_of_the_facts_changes_the_method(ws):
    def run(sheet):
        return ws.run(checking(ws, answers(TEXT), sheet))

    def is_comparable(before, after):
        return not ws.json("compare", before.id, after.id)["facts"]["rejudge"]

    first, saved_again = run(PLAIN), run(("标题\n" + PLAIN).encode("gbk"))
    assert is_comparable(first, saved_again)
    edited = run(PLAIN.replace("710", "650"))
    assert not is_comparable(first, edited)
    compared = ws.json("compare", "previous", "latest")["facts"]
    assert not compared["rejudge"] and compared["total"]["right_share"]["before"] == 1


@pytest.mark.parametrize("fate", ["moved", "edited"])
def test_stored_runs_outlive_their_sheet(ws, fate):
    first, second = (ws.run(checking(ws, answers(TEXT), PLAIN)) for _ in range(2))
    (ws.folder / "facts.csv").unlink()
    if fate == "edited":
        ws.write("facts.csv", "产品,属性,值\n泉悦R6,价格,2999元\n")
    review(ws, first, "right=[650公里]")
    assert shown(ws, first.id)["total"]["values"]["right_share"] == 1
    assert table(first, "facts", "expected", "right") == [("30万元", 1), ("45.8万元", 1), ("710km", 1)]
    assert ws.json("compare", first.id, second.id)["facts"]["total"]["right_share"]["before"] == 1


def test_judging_without_the_sheet_fails_and_says_why(ws):
    run = ws.run(checking(ws, answers(TEXT), PLAIN))
    (ws.folder / "facts.csv").unlink()
    again = ws.command("rejudge", run.id, "--config", run.id, code=3)
    assert "is no longer there" in json.dumps(again["evals"]) + again.stderr


def test_the_workbench_takes_an_uploaded_sheet_and_none_from_outside(ws, tmp_path_factory):
    bench = Workbench(ws)
    experiment = checking(ws, answers(TEXT), None)
    params = experiment["judges"][0]["params"]
    params["sheet"] = bench.upload("事实.csv", PLAIN.encode("gbk"), content="any")["path"]
    assert shown(ws, bench.run(experiment))["total"]["values"]["claims"] == 3
    (outside := tmp_path_factory.mktemp("outside") / "facts.csv").write_text(PLAIN)
    params["sheet"] = str(outside)
    bench.post("runs", {"document": experiment}, 403)


def with_model(ws, server, *texts):
    return {**checking(ws, answers(*texts), SHEET, llm="referee"),
            "models": [server.platform("referee")]}


def test_a_model_quotes_facts_in_words_and_code_checks_each_quote(ws, serve):
    said = {"远岚V7**已停产**，续航710公里。": ("远岚V7已停产", "已停产", "other"),
            "远岚V7还在预售。": ("远岚V7还在预售。", "预售", "other"),
            "远岚V7现在买得到。": ("远岚V7现在买得到", "买得到", "value"),
            "远岚V7很好。": ("远岚V7已停产", "已停产", "other"),
            "远岚V7很好，栖川S6已停产。": ("栖川S6已停产", "已停产", "other"),
            "远岚V7不再在售。": ("远岚V7不再在售", "在售", "other")}

    def script(request):
        message = json.loads(request.question)
        assert [fact["attribute"] for fact in message["facts"]] == ["在售状态"]
        claim = dict(zip(("quote", "stated", "means"), said[message["answer"]]), fact=1)
        return answer(request, json.dumps({"claims": [claim]}))

    server = serve(script)
    experiment = with_model(ws, server, *said, "泉悦R6售价2999元。")
    run = ws.run(experiment)
    assert [[(one["stated"], one["status"]) for one in claims] for claims in claims_of(run)] == [
        [("已停产", "wrong"), ("710公里", "right")], [("预售", "outdated")], [("买得到", "right")],
        [], [], [], [("2999元", "right")]]
    assert "do not bear out are not counted: 3" in str(run["metrics"]["facts"]["notices"])
    ws.run(experiment)
    assert len(server.requests) == len(said)


def test_a_reply_that_is_no_list_fails_the_verdict(ws, serve):
    server = serve(lambda request: answer(request, "没有。"))
    run = ws.run(with_model(ws, server, "远岚V7已停产。"), code=3)
    assert "not a list of claims" in run["evals"][0]["error"]
