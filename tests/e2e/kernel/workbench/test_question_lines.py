"""The page SDK's reading of typed questions, without a browser."""

import json
import random
import subprocess

import pytest
from harness import ROOT


@pytest.fixture(scope="module")
def evaluate():
    source = ROOT / "sdk/web/workbench/question-lines.ts"
    script = subprocess.check_output(["esbuild", source, "--bundle", "--global-name=lines"],
                                     text=True)

    def evaluate(expression, given):
        program = (f"{script} const given = {json.dumps(given)};"
                   f"console.log(JSON.stringify({expression}))")
        return json.loads(subprocess.check_output(["node"], input=program, text=True))

    return evaluate


def test_a_pasted_line_gives_its_question_and_weight(evaluate):
    pick = random.Random(1).choice
    marks = ["", "1. ", "12、", "（3）", "4) ", "5\t", "- ", "• "]
    queries = ["幼猫吃什么？", "1.5匹空调哪个好", "3、4岁看什么书", "A | B 哪个好", "预算 3000"]
    weights = {"3000": 3000, "1,200": 1200, "1.1万": 11000, "２Ｋ": 2000, "0": 0, "5%": 0.05,
               "1,5": None, "0,500": None, "12.000": None, "-3": -3}
    cases = [(pick(marks), pick(queries), pick(["\t", " | ", "｜"]), pick(list(weights)))
             for _ in range(300)]
    # After 12、 a digit may go on with a list of numbers, so that mark stays.
    cases = [case for case in cases if not (case[0] == "12、" and case[1][0].isdigit())]
    read = evaluate("lines.readQuestionLines(given).map("
                    "(line) => [line.query, lines.weightValue(line.weight)])",
                    "问题\t月搜索量\n" + "\r\n".join(map("".join, cases)))
    assert read == [[query, weights[weight]] for _, query, _, weight in cases]


def test_a_reworded_question_keeps_its_id_and_tags_wherever_it_stands(evaluate):
    originals = [{"id": "q1", "query": "猫粮哪个牌子好？", "意图": "推荐"},
                 {"id": "q2", "query": "性价比高的猫粮有哪些？", "意图": "价格"},
                 {"id": "q3", "query": "喵禾靠谱吗？", "意图": "品牌"}]
    typed = ["猫砂哪个牌子好？", "性价比最高的国产猫粮有哪些？", "猫粮哪个牌子好？", "幼犬怎么喂？"]
    assert evaluate("lines.questionLines(given[0]).read(given[1])",
                    [originals, "\n".join(typed)]) == [
        typed[0], {**originals[1], "query": typed[1]}, originals[0], typed[3]]
