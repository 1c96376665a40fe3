"""Reviews on the command line, on synthetic answers."""

import json
import random

import openpyxl
import pytest
from harness import answers, brand
from standin import Reply, answer

TOY = "蔚来ES8不错，理想L9车模空间大。"
NICKNAME = "😀那台奶爸车续航长，蔚来ES8次之。"
PLAIN = "首选理想L9，空间大。问界M9也行。"
SHORT = "蔚来ES8不如理想，也不如ＡＩＴＯ。"
TEXTS = [TOY, NICKNAME, PLAIN, SHORT]
NOT_THE_CAR = {"label": "mentioned=false", "reason": "A toy", "quote": "理想L9车模"}


def analysis(**params):
    judges = brand(**{"key_dimensions": ["续航", "空间"], **params})["judges"]
    return {"judges": judges, "metrics": ["brand", "agreement"], "reporters": []}


class Desk:
    """Reviews one run's records, which it knows by their text."""

    def __init__(self, ws, run):
        self.ws, self.run = ws, run
        self.ids = {row.get("final_answer", row.get("text")): row["output_id"]
                    for row in run["outputs"]}

    def arguments(self, text, decision="needs_correction", label=(), **options):
        words = ["review", self.run.id, self.ids[text], "--decision", decision]
        for one in [label] if isinstance(label, str) else label:
            words += ["--label", one]
        for name, value in options.items():
            words += ["--" + name.replace("_", "-"), value]
        return words

    def review(self, *arguments, **options):
        return self.ws.json(*self.arguments(*arguments, **options))

    def refusal(self, *arguments, **options):
        return self.ws.call(*self.arguments(*arguments, **options), code=2).stderr

    def show(self, text, *options):
        return self.ws.json("review", self.run.id, self.ids[text], *options)

    def row(self, text):
        return next(row for row in self.run["evals"] if row["output_id"] == self.ids[text])

    def correct(self, text, label, quote, **options):
        self.review(text, label=label, quote=quote, reason="As quoted", **options)
        return self.row(text)["corrected_result"]

    def total(self, metric="brand"):
        return self.run["metrics"][metric]["total"]

    def notices(self, metric="brand"):
        return " ".join(notice["en"] for notice in self.run["metrics"][metric]["notices"])

    def rejudge(self, config):
        name = self.ws.write("again.yaml", config)
        return Desk(self.ws, self.ws.command("rejudge", self.run.id, "--config", name))


def desk_of(ws, texts=TEXTS, **more):
    return Desk(ws, ws.run({"sources": ws.source(answers(*texts)), **analysis(), **more}))


@pytest.fixture
def desk(ws):
    return desk_of(ws)


def test_a_verdict_is_shown_with_labels_in_both_languages(ws, desk):
    case = desk.show(TOY)
    assert (case["text"], case["result"], case["revision"]) == (TOY, desk.row(TOY)["result"], 0)
    labels = case["labels"]["properties"]
    assert {name: set(rule["title"]) for name, rule in labels.items()} == {
        name: {"en", "zh"} for name in ("mentioned", "brands", "dimensions")}
    assert labels["brands"]["items"]["enum"] == ["理想L9", "蔚来ES8", "问界M9"]
    desk.review(TOY, **NOT_THE_CAR)
    printed = ws.call("review", desk.run.id, desk.ids[TOY]).stdout
    assert TOY in printed and "A toy" in printed and "--based-on 1" in printed


def test_a_wrong_mention_goes_with_all_that_follows_and_the_models_result_stays(desk):
    before = desk.row(TOY)["result"]
    assert (before["rank"], before["dimensions"]) == (2, ["空间"])
    desk.review(TOY, reviewer="示例复核员", **NOT_THE_CAR)
    row = desk.row(TOY)
    assert row["result"] == before
    assert row["corrected_result"] == {
        "mentioned": False, "mention_count": 0, "first_position": None, "rank": None,
        "dimensions": [], "brands": before["brands"][:1], "other_brands": [], "branded": False}
    assert (row["review"]["reviewer"], row["review"]["quote"]) == ("示例复核员", "理想L9车模")
    total = desk.total()
    assert (total["inclusion_rate"], total["share_of_voice"], total["mean_rank"]) == (0.25, 0.2, 1)
    assert desk.run["metrics"]["brand"]["corrections"] == 1


def test_a_missed_mention_is_placed_by_the_quote(desk):
    result = desk.correct(NICKNAME, ["mentioned=true", "dimensions=[续航]"], "奶爸车")
    assert [(one["name"], one["spans"]) for one in result.pop("brands")] == [
        ("理想L9", [[3, 6]]), ("蔚来ES8", [[10, 15]])]
    assert result == {"mentioned": True, "mention_count": 1, "first_position": 3, "rank": 1,
                      "dimensions": ["续航"], "other_brands": [], "branded": False}
    assert (desk.total()["top1_rate"], desk.total()["depth_coverage"]) == (0.5, 0.5)

    result = desk.correct(SHORT, "mentioned=true", "蔚来ES8不如理想")
    assert (result["first_position"], result["rank"], "near_matches" in result) == (7, 2, False)
    result = desk.correct(SHORT, "brands=[问界M9]", "ＡＩＴＯ", based_on=1)
    assert [(one["name"], one["spans"]) for one in result["brands"]] == [("问界M9", [[13, 17]])]


def test_corrections_give_the_figures_of_a_judge_that_had_been_right(ws):
    names, draw = ["理想L9", "蔚来ES8", "问界M9"], random.Random(8)
    lists = [draw.sample(names, draw.randint(1, 3)) for _ in range(6)]
    texts = [f"😀第{n}答：" + "，还有".join(f"{name}车模" for name in listed)
             for n, listed in enumerate(lists)]
    right = desk_of(ws, texts)
    wrong = desk_of(ws, texts, **analysis(exclude={name: [name + "车模"] for name in names[:2]}))
    assert wrong.total()["inclusion_rate"] == 0
    for text, listed in zip(texts, lists):
        result = wrong.correct(text, f"brands=[{', '.join(listed)}]", text)
        assert result == right.row(text)["result"]
    assert wrong.total() == right.total()


def test_a_review_settles_a_dimension_that_the_model_left_unknown(ws, serve):
    text = "理想L9跑得远。"
    found = {"brands": [], "dimensions": [{"name": "续航", "quote": "跑得很远"}]}
    server = serve(lambda request: answer(request, json.dumps(found)))
    desk = desk_of(ws, [text], models=[server.platform("referee")], **analysis(llm="referee"))
    assert desk.row(text)["result"]["unknown_dimensions"] == ["续航"]
    result = desk.correct(text, ["dimensions=[续航]"], "跑得远")
    assert (result["dimensions"], "unknown_dimensions" in result) == (["续航"], False)


def test_a_models_verdict_is_corrected_with_its_evidence_and_no_call(ws, serve):
    text = "Tesla还行，那台奶爸车续航长，最值得买。"
    found = {"brands": [{"name": "特斯拉", "spellings": ["Tesla"], "stance": "named",
                         "quote": "Tesla还行"}], "dimensions": []}
    server = serve(lambda request: answer(request, json.dumps(found)))
    ws.env["REFEREE_KEY"] = "synthetic-key-0001"
    desk = desk_of(ws, [text], models=[server.platform("referee", api_key_env="REFEREE_KEY")],
                   **analysis(llm="referee"))
    del ws.env["REFEREE_KEY"]
    result = desk.correct(text, ["brands=[理想L9]", "dimensions=[续航]", "stance=recommended"],
                          "奶爸车续航长")
    assert [(one["name"], one["stance"]) for one in result["brands"]] == [
        ("特斯拉", "named"), ("理想L9", "recommended")]
    assert result["dimension_evidence"] == [
        {"name": "续航", "quote": "奶爸车续航长", "quote_span": [10, 16]}]
    assert (desk.total()["recommended_rate"], desk.total()["mean_rank"]) == (1, 2)
    assert len(server.requests) == 1


@pytest.mark.parametrize("text, options, said", [
    (TOY, {"decision": "wrong"}, "needs_correction"),
    (TOY, {**NOT_THE_CAR, "decision": "correct"}, "only the decision needs_correction"),
    (TOY, {**NOT_THE_CAR, "label": []}, "needs labels, a reason and a quote"),
    (TOY, {**NOT_THE_CAR, "reason": " "}, "needs labels, a reason and a quote"),
    (TOY, {**NOT_THE_CAR, "quote": " "}, "needs labels, a reason and a quote"),
    (TOY, {**NOT_THE_CAR, "quote": "理想l9车模"}, "not in the text"),
    (TOY, {**NOT_THE_CAR, "background": "不错"}, "parent"),
    (TOY, {**NOT_THE_CAR, "label": "rank=1"}, "rank"),
    (TOY, {**NOT_THE_CAR, "label": "mentioned=perhaps"}, "mentioned"),
    (TOY, {**NOT_THE_CAR, "label": "brands=[特斯拉]"}, "蔚来ES8"),
    (TOY, {**NOT_THE_CAR, "label": ["mentioned=false", "brands=[理想L9]"]}, "disagree"),
    (TOY, {**NOT_THE_CAR, "label": ["mentioned=false", "dimensions=[空间]"]}, "no dimensions"),
    (TOY, {**NOT_THE_CAR, "based_on": 1}, "latest of"),
    (TOY, {**NOT_THE_CAR, "judge": "brands"}, "Did you mean 'brand'"),
    (NICKNAME, {"label": "mentioned=true", "reason": "r", "quote": NICKNAME}, "quote only")])
def test_a_review_that_cannot_stand_is_refused_and_not_kept(desk, text, options, said):
    assert said in desk.refusal(text, **options)
    assert desk.show(text)["reviews"] == []


def test_an_unknown_record_and_one_with_no_verdict_are_refused(ws):
    records = [*answers(TOY), {**answers("")[0], "status": "refused"}]
    desk = Desk(ws, ws.run({"sources": ws.source(records), **analysis()}))
    desk.ids["absent"] = "o999999"
    assert "no record 'o999999'" in desk.refusal("absent", "correct")
    assert "no result" in desk.refusal("", "correct")


@pytest.mark.parametrize("decision", ["correct", "uncertain", "cannot_check"])
def test_revisions_are_appended_and_only_the_latest_counts(desk, decision):
    before = desk.total()
    desk.review(TOY, **NOT_THE_CAR)
    assert "the latest of" in desk.refusal(TOY, decision)
    assert desk.review(TOY, decision, based_on=1)["revision"] == 2
    assert [one["decision"] for one in desk.show(TOY)["reviews"]] == ["needs_correction", decision]
    assert desk.total() == before and "corrected_result" not in desk.row(TOY)
    assert desk.run["metrics"]["brand"]["corrections"] == 0


def test_of_reviews_of_one_verdict_at_once_one_is_kept(ws, desk):
    processes = [ws.start(*desk.arguments(TOY, "correct", reviewer=n)) for n in range(4)]
    errors = [process.communicate(timeout=120)[1] for process in processes]
    codes = [process.returncode for process in processes]
    assert sorted(codes) == [0, 2, 2, 2], errors
    assert sum("the latest of" in error for error in errors) == 3
    assert [one["reviewer"] for one in desk.show(TOY)["reviews"]] == [str(codes.index(0))]


def test_reviews_of_several_verdicts_at_once_all_reach_the_figures(ws, desk):
    for process in [ws.start(*desk.arguments(text, "correct")) for text in TEXTS]:
        assert "up to date" in ws.finish(process, 0).stdout
    assert desk.total("agreement")["decided_count"] == 4


def test_reports_are_made_again_and_nothing_is_sent(ws, serve):
    server = serve(lambda request: Reply([], 503))
    ws.env["HOOK_URL"] = server.origin + "/synthetic-hook"
    hook = {"type": "webhook", "params": {"format": "json", "url_env": "HOOK_URL"}}
    desk = desk_of(ws, language="en", reporters=["xlsx", "html", hook])
    desk.review(PLAIN, "correct")
    del ws.env["HOOK_URL"]
    desk.review(TOY, **NOT_THE_CAR)
    assert len(server.requests) == 1 and (desk.run.folder / "DONE").exists()
    said = "These figures use 1 correction(s) by reviewers."
    cells = [cell for sheet in openpyxl.load_workbook(desk.run.folder / "report.xlsx")
             for row in sheet.values for cell in row]
    assert 0.25 in cells and any(said in str(cell) for cell in cells)
    assert said in (desk.run.folder / "report.html").read_text()
    assert said in ws.call("show", desk.run.id).stdout


def test_agreement_counts_only_the_latest_decided_reviews(desk):
    assert desk.total("agreement")["agreement_rate"] is None
    assert "agreement is unknown" in desk.notices("agreement")
    desk.review(NICKNAME, "uncertain")
    desk.review(SHORT, "cannot_check")
    assert desk.total("agreement")["agreement_rate"] is None
    desk.review(TOY, "correct")
    desk.review(TOY, based_on=1, **NOT_THE_CAR)
    desk.review(PLAIN, "correct")
    total = desk.total("agreement")
    assert (total["agreement_rate"], total["agreed_count"], total["decided_count"]) == (0.5, 1, 2)
    assert "decided 2 of 4" in desk.notices("agreement")
    assert "2 review(s) say uncertain" in desk.notices("agreement")
    words = json.dumps(desk.run["metrics"]["agreement"], ensure_ascii=False).lower()
    assert "accura" not in words and "准确" not in words


def test_reviews_survive_a_rejudge_for_the_same_target_only(desk):
    desk.review(TOY, **NOT_THE_CAR)
    desk.review(SHORT, "correct")
    same = desk.rejudge(analysis(judge_id="renamed", aliases={"问界M9": ["AITO"]}))
    assert same.total()["inclusion_rate"] == 0.25 and "use 1 correction(s)" in same.notices()
    assert same.row(SHORT)["review"]["is_of_this_result"] is False
    assert same.total("agreement")["decided_count"] == 1
    assert "1 review(s) are of another result" in same.notices("agreement")

    other = desk.rejudge(analysis(target="蔚来ES8", competitors=["理想L9"]))
    assert other.total()["inclusion_rate"] == 0.75 and "review" not in other.row(TOY)

    same.correct(NICKNAME, "mentioned=true", "奶爸车")
    assert desk.total()["inclusion_rate"] == same.total()["inclusion_rate"] == 0.5


def test_a_list_of_brands_speaks_only_of_those_that_were_tracked(ws):
    text = "理想L9车模，蔚来ES8，小鹏X9。"
    desk = desk_of(ws, [text])
    desk.correct(text, "brands=[蔚来ES8]", "理想L9车模")
    more = desk.rejudge(analysis(competitors=["蔚来ES8", "小鹏X9"]))
    assert [one["name"] for one in more.row(text)["corrected_result"]["brands"]] == [
        "蔚来ES8", "小鹏X9"]
    fewer = desk.rejudge(analysis(competitors=["小鹏X9"]))
    assert "corrected_result" not in fewer.row(text)
    assert "1 correction(s) do not fit" in fewer.notices()


def test_compare_uses_corrections(ws):
    before, after = desk_of(ws), desk_of(ws)
    after.review(TOY, **NOT_THE_CAR)
    change = ws.json("compare", before.run.id, after.run.id)["brand"]["total"]["inclusion_rate"]
    assert (change["before"], change["after"]) == (0.5, 0.25)


def test_a_rules_verdict_on_a_comment_is_corrected_with_its_note_as_background(ws):
    records = [{"kind": "note", "id": "n1", "text": "示例：旧房装修记录"},
               {"kind": "comment", "id": "c1", "parent_id": "n1", "text": "我家也想弄"}]
    rule = {"type": "rule", "params": {"judge_id": "screen", "contains_any": ["装修"]}}
    config = {"judges": [rule, *brand()["judges"]], "metrics": ["accuracy"], "reporters": []}
    desk = Desk(ws, ws.run({"sources": ws.source(records), **config}))
    assert "screen, brand" in desk.refusal("我家也想弄", "correct")
    assert "not in the text" in desk.refusal("我家也想弄", judge="screen", label="label=correct",
                                             reason="r", quote="旧房装修")
    assert desk.correct("我家也想弄", "label=correct", "也想弄", judge="screen",
                        background="旧房装修") == {
        "label": "correct", "score": 1, "found": [], "failed_checks": []}
    assert desk.total("accuracy")["accuracy"] == 1
    assert desk.show("我家也想弄", "--judge", "brand")["reviews"] == []
    assert desk.rejudge(config).total("accuracy")["accuracy"] == 1
    rule["params"]["judge_id"] = "another"
    assert desk.rejudge(config).total("accuracy")["accuracy"] == 0.5
