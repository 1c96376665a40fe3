"""The keyword judge, with names as users type them, on the trades that its rules were written for
and on those that were held out."""

from dataclasses import replace
from pathlib import Path

from measure_brand import Case, add_unlisted, judge, read_cases
from program import Trial, Verdict, read_json
from scores import Replies, Score

HELD_OUT = ("car-tuning", "renovation")
FORMAL_NAMES: dict[str, str] = read_json(Path(__file__).with_name("formal_names.json"))["names"]


def names_in(verdict: Verdict) -> list[str] | None:
    return [brand["name"] for brand in verdict.result["brands"]] if verdict.result else None


def with_formal_names(case: Case) -> Case:
    in_order = [FORMAL_NAMES.get(name, name) for name in case.labels["in_order"]]
    return Case(case.answer, {**case.labels, "in_order": in_order},
                {FORMAL_NAMES.get(name, name): [] for name in case.listed})


def named(trial: Trial, title: str, cases: list[Case]) -> Score:
    score = Score(title)
    verdicts = judge(trial, cases)
    for case in cases:
        score.add(case.labels["in_order"], names_in(verdicts[case.labels["id"]]))
    return score


def measure_trades(trial: Trial, part: str, cases: list[Case]) -> list[Score]:
    in_order = Score(f"Short names, the whole list in order: {part}")
    untracked = Score(f"Untracked brands: {part}")
    verdicts = judge(trial, cases)
    for case in cases:
        verdict = verdicts[case.labels["id"]]
        in_order.add([str(case.labels["in_order"])],
                     [str(names_in(verdict))] if verdict.result else None)
        if "all_brands" in case.labels:
            add_unlisted(untracked, case, verdict)
    formal = named(trial, f"Formal names, no alias: {part}", [*map(with_formal_names, cases)])
    return [in_order, formal, untracked]


def measure(trial: Trial) -> list[Score | Replies]:
    trial = replace(trial, model=None)
    cases = read_cases(trial, ["trades-zh.labels.json"])
    held_out = [case for case in cases if case.labels["trade"] in HELD_OUT]
    developed = [case for case in cases if case.labels["trade"] not in HELD_OUT]
    return [*measure_trades(trial, "three trades", developed),
            *measure_trades(trial, "two held out", held_out),
            named(trial, "Car models, no alias", read_cases(trial, ["trades-zh.model-names.json"]))]
