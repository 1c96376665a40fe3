"""Prices, the budget and the doctor."""

import pytest
from harness import answers, questions
from standin import Reply, answer, delta, error, event

# With the stand-in's 10 tokens in and 20 out, a call costs 0.05 and reserves about 0.3.
PRICE = {"input": 1000, "output": 2000}
COST = 0.05


def priced(server, name="local", price=PRICE, **settings):
    return {**server.platform(name, max_output_tokens=100, **settings), "price": price}


def test_costs_are_summed_by_source_and_model(ws, serve):
    run = ws.run({"platforms": [priced(serve())], "inputs": questions(3)})
    costs = run["costs"]
    assert (costs["currency"], costs["unit"]) == ("CNY", "RMB per 1M tokens")
    assert (costs["total_prompt_tokens"], costs["total_completion_tokens"]) == (30, 60)
    assert (costs["total_tokens"], costs["total_cost_rmb"]) == (90, 0.15)
    assert costs["by_source"]["query"]["cost_rmb"] == 0.15
    assert costs["by_model"]["stand-in"]["calls"] == 3
    assert sorted(record["output_id"] for record in costs["records"]) == [
        output["output_id"] for output in run["outputs"]]
    assert "0.1500 CNY" in ws.call("show", run.id).stdout


def test_cached_tokens_and_searches_have_their_own_prices(ws, serve):
    usage = {"prompt_tokens": 10, "completion_tokens": 20, "server_tool_use": {"tool_search": 2},
             "prompt_tokens_details": {"cached_tokens": 4}}
    server = serve(lambda request: answer(request, "好", usage=usage))
    price = {**PRICE, "cached_input": 100, "search": 0.5}
    costs = ws.run({"platforms": [priced(server, price=price)], "inputs": ["q"]})["costs"]
    assert costs["total_cost_rmb"] == pytest.approx(0.006 + 0.0004 + 0.04 + 2 * 0.5)


def test_unknown_usage_or_price_is_never_zero(ws, serve):
    silent = serve(lambda request: answer(request, "好", usage=None))
    costs = ws.run({"platforms": [priced(silent, "silent"), serve().platform("unpriced"),
                                  priced(serve(), "known")], "inputs": ["q"]})["costs"]
    assert (costs["total_cost_rmb"], costs["total_tokens"]) == (None, None)
    assert (costs["unknown_cost_calls"], costs["unknown_usage_calls"]) == (2, 1)
    assert costs["known"]["cost_rmb"] == COST
    unpriced = costs["by_platform"]["unpriced"]
    assert (unpriced["total_tokens"], unpriced["cost_rmb"]) == (30, None)


@pytest.mark.parametrize("counts, tokens, cost", [
    ((0, 0, 0, 0), (None, None), None),
    ((10, 0, 10, 0), (10, None), None),
    ((0, 20, 20, 0), (None, 20), None),
    ((10, 20, 30, 15), (10, 20), COST),
    ((10, 20, 530, 500), (10, 520), 1.05),
    ((10, 20, 35, 5), (10, 25), 0.06),
    ((10, 20, 530, None), (10, 520), 1.05),
    ((10, 20, None, 500), (10, 520), 1.05)])
def test_an_answer_is_billed_for_all_its_tokens_and_never_for_none(ws, serve, counts, tokens, cost):
    usage = dict(zip(("prompt_tokens", "completion_tokens", "total_tokens"), counts))
    usage["completion_tokens_details"] = {"reasoning_tokens": counts[3]}
    server = serve(lambda request: answer(request, "好", usage=usage))
    [call] = ws.run({"platforms": [priced(server)], "inputs": ["q"]})["costs"]["records"]
    assert (call["prompt_tokens"], call["completion_tokens"], call["cost_rmb"]) == (*tokens, cost)


@pytest.mark.parametrize("prompt_tokens, calls", [(0, 3), (600, 1)])
def test_a_budget_holds_against_usage_of_zero(ws, serve, prompt_tokens, calls):
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 0}
    server = serve(lambda request: answer(request, "好", usage=usage))
    run = ws.run({"platforms": [priced(server, limits={"concurrency": 1})],
                  "inputs": questions(9), "budget": 1}, code=3)
    ws.command("resume", run.id, code=3)
    assert len(server.requests) == calls


def test_a_failure_is_billed_unless_it_was_turned_away(ws, serve):
    billed = {"error": {"message": "broke"}, "choices": [],
              "usage": {"prompt_tokens": 10, "completion_tokens": 20}}
    replies = {"1": Reply([delta("半"), event(billed)]), "2": error(503), "3": Reply([delta("半")])}
    server, gone = serve(lambda request: replies[request.question[-1]]), serve()
    gone.close()
    once = {"limits": {"attempts": 1, "concurrency": 1}}
    costs = ws.run({"platforms": [priced(server, **once), priced(gone, "gone", **once)],
                    "inputs": questions(3)}, code=3)["costs"]
    assert [record["cost_rmb"] for record in costs["records"] if record["platform"] == "local"] == [
        COST, 0, None]
    assert costs["by_platform"]["gone"]["cost_rmb"] == 0


def test_high_concurrency_uses_nearly_all_of_the_budget_and_no_more(ws, serve):
    server = serve()
    limits = {"concurrency": 64}
    experiment = {"platforms": [priced(server, name, limits=limits) for name in "ab"],
                  "inputs": questions(150), "budget": 10}
    run = ws.run(experiment, code=3)
    assert 9.6 <= len(server.requests) * COST <= 10
    assert set(run.counts) == {"succeeded", "pending"}
    assert run["costs"]["budget"]["overshoot_rmb"] == 0
    assert "--budget" in ws.call("show", run.id).stdout

    sent = len(server.requests)
    ws.command("resume", run.id, code=3)
    assert len(server.requests) == sent
    finished = ws.command("resume", run.id, "--budget", 16)
    assert (finished.counts, len(server.requests)) == ({"succeeded": 300}, 300)
    assert finished["costs"]["total_cost_rmb"] == 15
    assert finished["manifest"]["config"]["budget"] == 16


def test_unknown_usage_keeps_its_reservation(ws, serve):
    server = serve(lambda request: answer(request, "好", usage=None))
    run = ws.run({"platforms": [priced(server)], "inputs": questions(20), "budget": 1}, code=3)
    assert len(server.requests) == 3
    assert 0.75 < run["costs"]["budget"]["committed_rmb"] <= 1


def test_calls_lost_in_a_crash_still_count_against_the_budget(ws, serve):
    server = serve(lambda request: server.release.wait() and answer(request, "好"))
    ws.write("exp.yaml", {"platforms": [priced(server)], "inputs": questions(20), "budget": 1})
    process = ws.start("run", "exp.yaml")
    server.wait_for_requests(3)
    process.kill()
    process.wait()
    server.release.set()
    run = ws.command("resume", ws.json("runs")[0]["run_id"], code=3)
    assert len(server.requests) == 3
    assert [record["status"] for record in run["costs"]["records"]] == ["lost"] * 3


def test_an_overshoot_is_reported_and_not_repeated(ws, serve):
    usage = {"prompt_tokens": 1498, "completion_tokens": 1}
    server = serve(lambda request: answer(request, "好", usage=usage))
    run = ws.run({"platforms": [priced(server, limits={"concurrency": 1})],
                  "inputs": questions(5), "budget": 1}, code=3)
    assert (len(server.requests), run["costs"]["budget"]["overshoot_rmb"]) == (1, 0.5)
    assert any("passed by 0.5" in notice for notice in run.brief["notices"])


def test_a_budget_needs_every_price(ws, serve):
    experiment = {"platforms": [priced(serve()), serve().platform("other")], "inputs": ["q"]}
    assert "needs the price of 'other'" in ws.refusal({**experiment, "budget": 5})


def searching(request):
    usage = {"prompt_tokens": 10, "completion_tokens": 20, "server_tool_use": {"tool_search": 1}}
    return answer(request, "好", usage=usage)


def test_a_budget_needs_the_price_of_a_search_before_anything_is_sent(ws, serve):
    server = serve(searching)
    platform = priced(server, price={"input": 1, "output": 2}, search_body={"enable_search": True})
    experiment = {"platforms": [platform], "inputs": ["q"], "budget": 5}
    assert "needs the price of a search by 'local'" in ws.refusal(experiment)
    assert not server.requests
    platform["price"]["search"] = 0
    assert ws.run(experiment)["costs"]["total_cost_rmb"] == pytest.approx(5e-5)


def test_a_search_that_was_not_asked_for_stops_a_budgeted_platform_until_it_is_priced(ws, serve):
    server = serve(searching)
    run = ws.run({"platforms": [priced(server, limits={"concurrency": 1})],
                  "inputs": questions(3), "budget": 5}, code=3)
    assert len(server.requests) == 1 and "--search-price" in run.brief["notices"][0]
    ws.call("resume", run.id, "--search-price", "nan", code=2)
    calls = ws.command("resume", run.id, "--search-price", "1")["costs"]["records"]
    assert [call["cost_rmb"] for call in calls[1:]] == [1 + COST] * 2


def test_a_dry_run_estimates_calls_cost_and_time(ws, serve):
    paced = priced(serve(), "paced", limits={"per_minute": 2})
    ws.write("exp.yaml", {"platforms": [priced(serve()), paced], "inputs": questions(10),
                          "repeat_count": 2})
    plan = ws.json("run", "exp.yaml", "--dry-run")
    assert plan["calls"] == 40
    assert [row["estimated_seconds"] for row in plan["platforms"]] == [5 * 20, 19 * 30 + 20]
    assert plan["estimated_seconds"] == 590
    assert 40 * 0.2 < plan["estimated_cost_rmb"] < plan["worst_cost_rmb"] < 40 * 0.3
    assert "9m 50s" in ws.call("run", "exp.yaml", "--dry-run").stdout

    ws.write("exp.yaml", {"platforms": [serve().platform()], "inputs": ["q"]})
    assert ws.json("run", "exp.yaml", "--dry-run")["estimated_cost_rmb"] is None


def test_imported_records_cost_nothing(ws):
    costs = ws.run({"sources": ws.source(answers("x")), "budget": 0})["costs"]
    assert (costs["total_cost_rmb"], costs["records"]) == (0, [])


def test_a_slow_platform_delays_no_other(ws, serve):
    slow = serve(lambda request: slow.release.wait() and answer(request, "好"))
    quick = serve()
    ws.write("exp.yaml", {"platforms": [priced(slow, "slow"), priced(quick, "quick")],
                          "inputs": questions(50), "budget": 100})
    process = ws.start("run", "exp.yaml")
    quick.wait_for_requests(50)
    assert len(slow.requests) <= 4
    slow.release.set()
    ws.finish(process, 0)


def test_the_doctor_calls_only_when_asked(ws, serve):
    good, bad = serve(), serve(lambda request: error(401))
    ws.env["KEY"] = "sk-0123456789"
    ws.write("exp.yaml", {"platforms": [good.platform("good", api_key_env="KEY"),
                                        bad.platform("bad", api_key_env="KEY")],
                          "models": [good.platform("keyless", api_key_env="ABSENT")]})
    findings = ws.json("doctor", "--config", "exp.yaml", code=1)
    assert [finding["ready"] for finding in findings] == [True, True, False]
    assert "ABSENT is not set" in findings[2]["reason"]
    assert good.requests == bad.requests == []

    findings = ws.json("doctor", "--config", "exp.yaml", "--call", code=1)
    assert [finding["ready"] for finding in findings] == [True, False, False]
    assert "401" in findings[1]["reason"] and len(good.requests) == len(bad.requests) == 1
    assert "ready" in ws.call("doctor", "good", "--config", "exp.yaml").stdout


def test_resume_remembers_what_a_call_can_cost(ws, serve):
    usage = {"prompt_tokens": 2998, "completion_tokens": 1}
    server = serve(lambda request: answer(request, "好", usage=usage))
    run = ws.run({"platforms": [priced(server, limits={"concurrency": 1})],
                  "inputs": questions(5), "budget": 4}, code=3)
    assert ws.command("resume", run.id, code=3)["costs"]["total_cost_rmb"] == 3
    ws.call("resume", run.id, "--budget", "nan", code=2)


def test_a_budget_gives_a_platform_an_output_limit(ws, serve):
    server = serve()
    experiment = {"platforms": [{**server.platform(), "price": PRICE}], "inputs": ["q"]}
    ws.run(experiment)
    ws.run({**experiment, "budget": 100})
    assert [request.body.get("max_tokens") for request in server.requests] == [None, 4096]


def test_a_call_that_waited_for_the_budget_still_honours_a_throttle(ws, serve):
    server = serve(lambda request: answer(request, "好") if request.number
                   else error(429, headers={"Retry-After": "1"}))
    ws.run({"platforms": [priced(server)], "inputs": questions(3), "budget": 0.5})
    assert server.requests[1].time - server.requests[0].time >= 1


def test_a_dear_call_that_waits_holds_up_no_cheap_one(ws, serve):
    slow = serve(lambda request: slow.release.wait() and answer(request, "好"))
    quick = serve()
    dear = priced(slow, "dear", price={"input": 0, "output": 60000})
    ws.write("exp.yaml", {"platforms": [dear, priced(quick, "cheap")], "inputs": questions(10),
                          "budget": 10})
    ws.start("run", "exp.yaml")
    quick.wait_for_requests(10)
    assert len(slow.requests) == 1


def test_the_running_usage_of_a_broken_stream_is_not_the_bill(ws, serve):
    so_far = {"choices": [{"delta": {"content": "半"}}],
              "usage": {"prompt_tokens": 10, "completion_tokens": 1}}
    server = serve(lambda request: Reply([event(so_far)], whole=False))
    run = ws.run({"platforms": [priced(server, limits={"attempts": 1})], "inputs": ["q"]}, code=3)
    assert run["costs"]["total_cost_rmb"] is None
    resumed = ws.command("resume", run.id, "--budget", 0.4, code=3)
    assert len(server.requests) == 1 and resumed["costs"]["budget"]["committed_rmb"] > 0.25


def test_the_doctor_also_checks_the_experiment(ws, serve):
    ws.write("exp.yaml", {"platforms": [serve().platform()], "inputs": ["q"], "mode": "deep"})
    assert "deep mode" in ws.json("doctor", "--config", "exp.yaml", code=1)[-1]["reason"]
