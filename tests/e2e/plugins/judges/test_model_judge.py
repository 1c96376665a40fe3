"""The brand judge with a model: the kernel's model service, its cache and its costs."""

import json
import signal

from harness import answers, questions
from standin import answer, error
from brand_model import PRICE, TEXTS, judged_by, referee


def test_the_model_finds_competitors_and_is_billed_as_a_judge(ws, serve):
    server = serve(referee)
    run = ws.run({"sources": ws.source(answers(*TEXTS)), **judged_by(server)})
    first = run["evals"][0]["result"]
    assert [(b["name"], b["stance"]) for b in first["brands"]] == [
        ("理想L9", "recommended"), ("特斯拉", "warned_against")]
    assert run["metrics"]["brand"]["total"]["share_of_voice"] == 1 / 3
    assert {source: sums["cost_rmb"] for source, sums in run["costs"]["by_source"].items()} == {
        "judge": 0.1}
    assert server.requests[0].body["messages"][0]["role"] == "system"


def test_an_answer_whose_brands_are_not_all_known_counts_but_is_not_ranked(ws, serve):
    def script(request):
        if "极氪" not in json.loads(request.question)["answer"]:
            return referee(request)
        made_up = {"name": "小鹏", "spellings": ["小鹏"], "stance": "named", "quote": "小鹏"}
        return answer(request, json.dumps({"brands": [made_up], "dimensions": []}))

    texts = ["Tesla还行。首选理想L9。", "极氪胜过理想L9。", "只推荐极氪。"]
    run = ws.run({"sources": ws.source(answers(*texts)), **judged_by(serve(script))})
    metric = run["metrics"]["brand"]
    figures = ["inclusion_rate", "share_of_voice", "top1_rate", "mean_rank"]
    assert [metric["total"][figure] for figure in figures] == [2 / 3, 1 / 2, 0, 2]
    [table] = [table for table in metric["tables"] if table["id"] == "brands"]
    assert table["rows"][0][:5] == ["理想L9", 2 / 3, 1 / 2, 0, 2]
    assert "no whole list of brands: 2" in str(metric["notices"])


def test_a_dimension_with_a_bad_quote_is_in_no_denominator(ws, serve):
    claims = {"理想L9很宽敞，跑得远": {"空间": "很宽敞", "续航": "跑得很远"},
              "理想L9跑得远": {"续航": "跑得远"}, "理想L9不错": {"空间": "很大", "续航": "很远"}}

    def script(request):
        said = claims[json.loads(request.question)["answer"]]
        return answer(request, json.dumps({"brands": [], "dimensions": [
            {"name": name, "quote": quote} for name, quote in said.items()]}))

    experiment = {"sources": ws.source(answers(*claims)), **judged_by(serve(script))}
    experiment["judges"][0]["params"]["key_dimensions"] = ["空间", "续航"]
    metric = ws.run(experiment)["metrics"]["brand"]
    assert metric["total"]["depth_coverage"] == (1 + 1 / 2) / 2
    [table] = [table for table in metric["tables"] if table["id"] == "dimensions"]
    assert [row[:2] for row in table["rows"]] == [["空间", 0.5], ["续航", 1]]
    assert "did not settle a dimension: 2" in str(metric["notices"])


def test_rejudge_pays_only_for_what_changed(ws, serve):
    server = serve(referee)
    first = ws.run({"sources": ws.source(answers(*TEXTS)), **judged_by(server)})

    def calls_to_rejudge(analysis):
        run = ws.command("rejudge", first.id, "--config", ws.write("again.yaml", analysis))
        return run["costs"]["calls"]

    assert calls_to_rejudge(judged_by(server, name="renamed")) == 0
    assert calls_to_rejudge(judged_by(server, model="another")) == 2
    assert calls_to_rejudge(judged_by(server, target="特斯拉")) == 2
    more = ws.run({"sources": ws.source(answers(*TEXTS, "都不错")), **judged_by(server)})
    assert (more["costs"]["calls"], len(server.requests)) == (1, 7)


def test_samples_are_never_cached(ws, serve):
    server = serve()
    for _ in range(2):
        ws.run({"platforms": [server.platform()], "inputs": ["q"], "repeat_count": 3})
    assert len(server.requests) == 6


def test_a_bad_reply_gets_one_repair_and_then_fails_until_resumed(ws, serve):
    server = serve(lambda request: answer(request, "我觉得都不错"))
    run = ws.run({"sources": ws.source(answers(TEXTS[0])), **judged_by(server)}, code=3)
    assert (len(server.requests), run.brief["failed_verdicts"]) == (2, 1)
    assert run["metrics"]["brand"]["total"]["inclusion_rate"] is None
    server.script = referee
    assert ws.command("resume", run.id)["costs"]["calls"] == 3


def test_a_model_with_no_credit_stops_and_the_answers_are_kept(ws, serve):
    broke, platform = serve(lambda request: error(402)), serve()
    run = ws.run({"platforms": [platform.platform()], "inputs": questions(20), **judged_by(broke)},
                 code=3)
    assert (run.counts, run.brief["failed_verdicts"]) == ({"succeeded": 20}, 20)
    assert len(broke.requests) <= 4 and run.stderr.count("referee stopped") == 1
    broke.script = referee
    ws.command("resume", run.id)
    assert len(platform.requests) == 20


def test_judging_obeys_the_budget(ws, serve):
    server = serve(referee)
    records = answers(*(f"回答 {number}" for number in range(300)))
    run = ws.run({"sources": ws.source(records), "budget": 10,
                  **judged_by(server, limits={"concurrency": 32})}, code=3)
    assert 0 < run["costs"]["total_cost_rmb"] <= 10
    assert ws.command("resume", run.id, "--budget", 100)["costs"]["calls"] == 300


def test_a_verdict_in_flight_survives_the_first_signal(ws, serve):
    server = serve(lambda request: server.release.wait() and referee(request))
    ws.write("exp.yaml", {"sources": ws.source(answers(*TEXTS)),
                          **judged_by(server, limits={"concurrency": 1})})
    process = ws.start("run", "exp.yaml")
    server.wait_for_requests(1)
    process.send_signal(signal.SIGINT)
    assert any("stopping" in line for line in iter(process.stderr.readline, ""))
    server.release.set()
    ws.finish(process, 3)
    assert ws.command("resume", ws.json("runs")[0]["run_id"])["costs"]["calls"] == 2


def test_the_originals_variables_configure_the_model(ws, serve):
    server = serve(referee)
    experiment = {"sources": ws.source(answers(*TEXTS)),
                  "judges": [{"type": "brand", "params": {"target_brand": "理想L9"}}]}
    settings = (f"JUDGE_METRIC_LLM_ENABLED=true\nJUDGE_METRIC_LLM_BASE_URL={server.origin}/v1\n"
                "JUDGE_METRIC_LLM_INPUT_PRICE=0.20\nJUDGE_METRIC_LLM_OUTPUT_PRICE=2.00\n")
    ws.write(".env", settings)
    assert "JUDGE_METRIC_LLM_API_KEY is not set" in ws.refusal(experiment)

    ws.write(".env", settings + "JUDGE_METRIC_LLM_API_KEY=sk-judge-123\n")
    assert ws.run(experiment)["costs"]["total_cost_rmb"] == 0.000084
    assert server.requests[0].headers["authorization"] == "Bearer sk-judge-123"
    assert server.requests[0].body["model"] == "gpt-4o-mini"

    experiment["judges"][0]["params"]["use_llm"] = False
    assert ws.run(experiment)["costs"]["calls"] == 0


def test_an_unknown_model_is_refused(ws, serve):
    experiment = {"sources": ws.source(answers("x")), **judged_by(serve())}
    experiment["judges"][0]["params"]["llm"] = "refere"
    assert "Did you mean 'referee'?" in ws.refusal(experiment)


def test_sampling_leaves_room_to_judge_its_answers(ws, serve):
    slow = serve(lambda request: slow.release.wait(0.02) or referee(request))
    platform = {**serve().platform(max_output_tokens=100), "price": PRICE}
    run = ws.run({"platforms": [platform], "inputs": questions(300), "budget": 10,
                  **judged_by(slow, limits={"concurrency": 1})}, code=3)
    assert run.brief["succeeded"] > 20 and run.brief["failed_verdicts"] <= 8
