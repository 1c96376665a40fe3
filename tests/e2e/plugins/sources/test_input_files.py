"""Questions, records and settings as people save them. All the data is synthetic."""

import csv
import io
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from harness import answers, brand

HEADER = ["id", "query", "city"]
ROWS = [["q1", "家用SUV怎么选？", "上海"], ["q2", 'Is a 27" screen, or two; better?', "北京"]]
QUESTIONS = [dict(zip(HEADER, row)) for row in ROWS]
UNTAGGED = [{"id": row[0], "query": row[1]} for row in ROWS]
CHINESE = ["问题", "平台", "回答"]


def table(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_sheet_xml(rows, prologue=""):
    """A workbook with XML that openpyxl does not write."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook())) as old:
        with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
            sheet = f'{prologue}<x:worksheet xmlns:x="x"><x:sheetData>{rows}</x:sheetData>' \
                    "</x:worksheet>"
            for name in old.namelist():
                new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


def source(ws, name, content, **params):
    return {"sources": [{"type": "file", "params": {"path": ws.write(name, content), **params}}]}


@pytest.fixture
def asking(ws, serve):
    platform = serve().platform()
    return lambda name, content: {"platforms": [platform], "dataset": ws.write(name, content)}


QUESTION_FILES = {
    "windows.CSV": "\ufeff" + table(HEADER, *ROWS),
    "mac.csv": table(HEADER, *ROWS, lineterminator="\r"),
    "semicolons.csv": table(HEADER, *ROWS, delimiter=";"),
    "declared.csv": "sep=|\r\n" + table(HEADER, *ROWS, delimiter="|"),
    "tabs.tsv": "".join("\t".join(row) + "\n" for row in [HEADER, *ROWS]),
    "excel.txt": table(HEADER, *ROWS, delimiter="\t"),
    "title.csv": table(["Questions"], ["导出", "六月"], [], HEADER, ROWS[0], [" ", ""], ROWS[1]),
    "total.csv": table(HEADER, *ROWS, ["合计", "", 2]),
    "margins.csv": table(*(["", *row, ""] for row in [HEADER, *ROWS])),
    "joined.csv": table(HEADER, ROWS[0]) + "\ufeff" + table(HEADER, ROWS[1]),
    "headers.csv": table(["编号", " 问题 *", "CITY"], *ROWS),
    "no-ids.csv": table(["Question", "City"], *(row[1:] for row in ROWS)),
    "title.XLSX": workbook(["六月问题"], [], [None, "ID", "提问", "city"],
                           *([None, *row] for row in ROWS)),
    "rows.yml": "".join(f"- query: '{query}'\r\n  city: {city}\r\n" for _, query, city in ROWS),
    "lines.jsonl": "\r".join(map(json.dumps, QUESTIONS)),
    "list.jsonl": json.dumps(QUESTIONS, indent=2),
}


@pytest.mark.parametrize("name", QUESTION_FILES)
def test_every_way_to_save_questions_gives_the_same_ones(ws, asking, name):
    assert ws.run(asking(name, QUESTION_FILES[name]))["inputs"] == QUESTIONS


@pytest.mark.parametrize("name, content", [
    ("q.txt", f"\ufeff{ROWS[0][1]}\u3000\r\n\r\n{ROWS[1][1]}"),
    ("q.txt", f"问题\n{ROWS[0][1]}\n{ROWS[1][1]}\n"),
    ("q.yaml", f"- {ROWS[0][1]}\r- {ROWS[1][1]}\r"),
    ("q.csv", table(["问题"], [ROWS[0][1]], [ROWS[1][1]], ["合计"])),
])
def test_a_question_may_be_just_a_line(ws, asking, name, content):
    assert ws.run(asking(name, content))["inputs"] == UNTAGGED


def test_ids_are_text_and_made_up_ones_avoid_those_given(ws, asking):
    content = workbook(["序号", "问题", "模型"], [None, "甲", "L9"], ["q1", "乙"], [3, "丙"], [4, "丁"],
                       change=lambda sheet: setattr(sheet["A5"], "number_format", "000"))
    asked = ws.run(asking("q.xlsx", content))["inputs"]
    assert [question["id"] for question in asked] == ["q1-2", "q1", "3", "004"]
    assert asked[0]["模型"] == "L9"


REFUSALS = [
    ("q.csv", "id,query\n1,a\n\n1,b\n", "q.csv:4: the question id '1' is already used at"),
    ("q.csv", "问题,Question\na,b\n", "q.csv:1: columns A ('问题') and B ('Question') both mean"),
    ("q.csv", "query,city,City\na,b,c\n", "both mean 'city'"),
    ("q.csv", 'id,query\n1,"a\nb"\n2,c, d\n', "q.csv:4: this row has more cells than the header"),
    ("q.csv", 'id,query\n1,"a" or b\n2,"c"\n', "q.csv:2: a cell starts with a quotation mark"),
    ("q.csv", 'id,query\n1,"a\n2,b\n', "q.csv:2: a cell starts with a quotation mark"),
    ("q.csv", "哪个好？\n哪个快？\n", "q.csv:1: the table has no header"),
    ("q.csv", "", "the table is empty"),
    ("q.csv", "query\n问题".encode("gbk"), "q.csv:2: this is not UTF-8 text"),
    ("q.txt", "问题".encode("utf-16"), "'encoding: utf-16'"),
    ("q.json", '{"id": "a", "query": "b"}\n{"id": "c", "query": "d"}', "the ending .jsonl"),
    ("q.json", '[{"id": "a", "query": "b", "n": NaN}]', "write null instead"),
    ("q.xls", "", "Save it as .xlsx"),
    ("q.xlsx", "id,query\n", "cannot be opened as an xlsx workbook"),
    ("q.xlsx", workbook(["query"], ['="a"&"b"']), "q.xlsx:2: the formula in A2 was never"),
    ("q.xlsx", with_sheet_xml("<x:row>"), "damaged (mismatched tag)"),
    ("q.xlsx", with_sheet_xml("", '<!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
]


@pytest.mark.parametrize("name, content, words", REFUSALS, ids=range(len(REFUSALS)))
def test_a_doubtful_file_is_refused_with_its_line_and_cause(ws, asking, name, content, words):
    assert words in ws.refusal(asking(name, content))


def test_a_workbook_that_expands_out_of_proportion_is_refused(ws, asking):
    assert "200 times" in ws.refusal(asking("q.xlsx", with_sheet_xml(" " * (65 << 20))))


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_the_encoding_can_be_named_wherever_a_file_is(ws, asking, encoding):
    experiment = asking("q.csv", table(HEADER, *ROWS).encode(encoding))
    assert ws.run({**experiment, "encoding": encoding})["inputs"] == QUESTIONS
    in_map = {**experiment, "dataset": {"path": "q.csv", "encoding": encoding}}
    assert ws.run(in_map)["inputs"] == QUESTIONS
    assert ws.command("sample", "run", "--config", "exp.yaml", "--dataset", "q.csv", "--encoding",
                      encoding)["inputs"] == QUESTIONS
    records = table(CHINESE, ["问", "豆包", "答"]).encode(encoding)
    [record] = ws.run(source(ws, "r.csv", records, encoding=encoding))["outputs"]
    assert record["platform"] == "豆包"


def test_the_first_visible_sheet_is_read_unless_another_is_named(ws, asking):
    def add_sheets(first):
        first.sheet_state = "hidden"
        for name in ("五月", "六月"):
            sheet = first.parent.create_sheet(name)
            sheet["A1"], sheet["A2"] = "问题", name
        first.parent.active = 1

    experiment = asking("q.xlsx", workbook(["问题"], ["隐藏"], change=add_sheets))
    absent = {**experiment, "dataset": {"path": "q.xlsx", "sheet": "七月"}}
    assert "'五月', '六月'" in ws.refusal(absent)
    assert ws.run(experiment)["inputs"][0]["query"] == "五月"
    named = {**experiment, "dataset": {"path": "q.xlsx", "sheet": "六月"}}
    assert ws.run(named)["inputs"][0]["query"] == "六月"


def test_inline_and_rich_text_is_joined_without_its_phonetic_guide(ws, asking):
    cells = ["<x:t>query</x:t>",
             "<x:r><x:t>理想 &amp; </x:t></x:r><x:r><x:t>蔚来_x000D_\n_x005F_x0041_</x:t></x:r>"
             "<x:rPh><x:t>li xiang</x:t></x:rPh>"]
    rows = "".join(f'<x:row><x:c t="inlineStr"><x:is>{cell}</x:is></x:c></x:row>' for cell in cells)
    [question] = ws.run(asking("q.xlsx", with_sheet_xml(rows)))["inputs"]
    assert question["query"] == "理想 & 蔚来\n_x0041_"


def test_tables_of_answers_give_the_records_and_figures_of_json_lines(ws):
    text = '先看"蔚来ES8"，\n再看理想L9。'
    links = "1. 评测 https://a.example/x_(y)\n[车主说](https://b.example/?p=1,2)"
    clean = {"id": "7", "query": "哪个好？", "platform": "豆包", "final_answer": text,
             "collected_at": "2026-06-20T14:30:00", "repeat": 2, "searched": True,
             "references": links, "城市": "上海"}
    header = ["序号", *CHINESE, "采集时间", "轮次", "是否联网", "引用来源", "城市"]
    start = [7, "哪个好？", "豆包 ", text]
    files = {"r.csv": table(header, [*start, "2026/6/20 14:30", "2.0", "是", links, "上海"]),
             "r.xlsx": workbook(header, [*start, datetime(2026, 6, 20, 14, 30), 2, True, links,
                                         "上海"]),
             "r.yaml": json.dumps([clean], ensure_ascii=False)}
    wanted = ws.run({"sources": ws.source([clean]), **brand(), "reporters": []})
    [record] = wanted["outputs"]
    assert (record["repeat"], record["searched"], record["tags"]) == (2, True, {"城市": "上海"})
    assert record["sources"] == [
        {"url": "https://a.example/x_(y)", "title": "评测", "cited": True},
        {"url": "https://b.example/?p=1,2", "title": "车主说", "cited": True}]
    for name, content in files.items():
        run = ws.run({**source(ws, name, content), **brand(), "reporters": []})
        assert [{**row, "output_id": record["output_id"]} for row in run["outputs"]] == [record]
        assert run["metrics"] == wanted["metrics"]


def test_a_merged_question_belongs_to_each_row_but_a_merged_answer_is_refused(ws):
    rows = [[*CHINESE, "日期"], ["哪个好？", "豆包", "甲", date(2026, 6, 20)], [None, "元宝", "#N/A"]]
    content = workbook(*rows, change=lambda sheet: sheet.merge_cells("C2:C3"))
    assert "r.xlsx:3: '回答' is merged" in ws.refusal(source(ws, "r.xlsx", content))
    content = workbook(*rows, change=lambda sheet: sheet.merge_cells("A2:A3"))
    first, second = ws.run(source(ws, "r.xlsx", content))["outputs"]
    assert (first["collected_at"], second["query"]) == ("2026-06-20", "哪个好？")
    assert second["error"] == "the answer is empty"


def test_dates_become_iso_8601_and_doubtful_ones_are_named(ws):
    good = {
        "2026-06-20": ["2026/6/20", "2026年6月20日", "2026.06.20", "20260620", 20260620, "46193",
                       "20 Jun 2026", "June 20, 2026"],
        "2026-06-20T14:30:00": ["2026-06-20 14:30", "2026年6月20日 14点30分", "2026/6/20 下午2:30",
                                "2026/6/20 2:30:00 PM", "２０２６／６／２０ １４：３０", 46193.604166667],
        "2026-06-30T00:05:00": ["2026-06-30 12:05 AM"],
        "2026-06-30T14:30:00.250+08:00": ["2026-06-30 14:30:00.250 +0800"],
        "2026-06-20T06:30:00Z": ["2026-06-20 06:30:00 UTC", 1781937000, 1781937000123],
        None: ["", "N/A", "#VALUE!", None]}
    bad = ["01/02/2024", "03.01.2024", "2026-02-30", "2026-06-20 25:00", "6月20日", "2026-06-201"]
    written = [*bad, *(value for values in good.values() for value in values)]
    run = ws.run({"sources": ws.source({**answers("甲")[0], "collected_at": value}
                                       for value in written)})
    assert [(row["status"], row["collected_at"]) for row in run["outputs"]] == [
        *[("failed", None)] * len(bad), *(("ok", iso) for iso in good for _ in good[iso])]
    assert "records.jsonl:1: 'collected_at' is '01/02/2024'" in run.stderr


def test_numbers_that_only_python_writes_are_read(ws):
    row = {**answers('NaN \\" Infinity')[0], "id": 10**20, "a": float("nan"), "b": [-float("inf")]}
    [record] = ws.run({"sources": ws.source([row])})["outputs"]
    assert (record["id"], record["final_answer"]) == (str(10**20), row["final_answer"])
    assert record["tags"] == {"a": None, "b": [None]}


@pytest.mark.parametrize("written, read", [
    (["03/04/2026", "13/04/2026 14:30", "1.5.2026"], ["04-03", "04-13T14:30:00", "05-01"]),
    (["03/04/2026", "2026-04-01", "4/13/2026 2:30 PM"], ["03-04", "04-01", "04-13T14:30:00"]),
    (["05/05/2026"], ["05-05"]),
    (["6/1/26", "6/20/26 14:30"], ["06-01", "06-20T14:30:00"]),
    (["2026-04-01", "26/6/20"], ["04-01", None]),
    (["2026-04-01", "03/04/2026", "04/03/2026"], ["04-01", None, None]),
    (["2026-04-01", "13/04/2026", "04/13/2026"], ["04-01", None, None])])
@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_dates_with_the_year_last_are_read_where_one_order_fits(ws, written, read, suffix):
    rows = [{**answers("甲")[0], "collected_at": date} for date in written]
    table = "\n".join(",".join(row) for row in [rows[0], *(row.values() for row in rows)])
    source = ws.source(rows)
    if suffix == "csv":
        source[0]["params"]["path"] = ws.write("records.csv", table)
    run = ws.run({"sources": source})
    assert [row["collected_at"] for row in run["outputs"]] == [
        day and "2026-" + day for day in read]
    assert ("since the column" in run.stderr) == (None in read)


def test_a_mistyped_platform_is_one_platform(ws):
    typed = ["Kimi.", "Ｋｉｍｉ", "Kimi", "【kimi】 ", "豆包。", "豆 包", "GPT-4.1", "GPT-41",
             "Kimi+"]
    run = ws.run({"sources": ws.source(answers("甲", platform=name)[0] for name in typed)})
    assert [row["platform"] for row in run["outputs"]] == [
        *["Kimi"] * 4, "豆 包", "豆 包", "GPT-4.1", "GPT-41", "Kimi+"]
    assert "records.jsonl:1: 'Kimi.' is read as 'Kimi'" in run.stderr


def test_settings_saved_on_windows_work(ws, serve):
    server = serve()
    ws.write(".env", "\ufeffLOCAL_KEY=secret-of-this-test\r\n")
    platform = json.dumps(server.platform(api_key_env="LOCAL_KEY"))
    run = ws.run("\ufeffid: ev\r\ninputs:\r\n  - |-\r\n    甲\r\n    乙\r\n"
                 f"platforms: [{platform}]\r\n")
    assert run["inputs"] == [{"id": "q1", "query": "甲\n乙"}]
    assert server.requests[0].headers["authorization"] == "Bearer secret-of-this-test"
