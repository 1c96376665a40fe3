"""The brand judge, on recorded answers with the labels' list of brands for their trade."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from program import Json, Trial, Verdict, read_json
from scores import Replies, Score

RECORDINGS = ("deepseek-cars-zh.jsonl", "chatgpt-products-en.jsonl", "trades-zh.jsonl")
LABELS = ("labels.json", "trades-zh.labels.json")


@dataclass
class Case:
    answer: Json
    labels: Json
    listed: dict[str, list[str]]  # The aliases of each brand. The first is the target.


def read_cases(trial: Trial, files: Iterable[str]) -> list[Case]:
    answers = {}
    for name in RECORDINGS:
        with trial.shared(f"answers/{name}").open(encoding="utf-8") as lines:
            answers.update({answer["id"]: answer for answer in map(json.loads, lines)})
    cases = []
    for name in files:
        file = read_json(trial.shared(f"answers/{name}"))
        cases += [Case(answers[labels["id"]], labels,
                       file["brands"][labels.get("trade") or labels["brands"]])
                  for labels in file["answers"]]
    return trial.shortest(cases, lambda case: str(case.answer["final_answer"]))


def judge(trial: Trial, cases: list[Case]) -> dict[str, Verdict]:
    """One run for each list of brands."""
    verdicts = {}
    for listed in {json.dumps(case.listed): case.listed for case in cases}.values():
        records = [{key: case.answer[key] for key in ("id", "query", "platform", "final_answer")}
                   for case in cases if case.listed == listed]
        target, *competitors = listed
        params = {"target_brand": target, "competitor_brands": competitors, "aliases": listed,
                  "use_llm": trial.model is not None}
        verdicts.update(trial.workspace("brand").judge(
            records, {"type": "brand", "params": params}, trial.model))
    return verdicts


def is_same_name(label: str, name: str) -> bool:
    """One may add a place or a trade word to the other, but no more than its own length."""
    short, long = sorted(("".join(each.casefold().split()) for each in (label, name)), key=len)
    return short in long and 2 * len(short) >= len(long)


def add_unlisted(score: Score, case: Case, verdict: Verdict) -> None:
    """A brand that was found fits a label by its name, or by the words that it was found at."""
    result = verdict.result or {"other_brands": []}
    text = verdict.text
    others = {brand["name"]: [brand["name"], *(text[begin:end] for begin, end in brand["spans"])]
              for brand in result["other_brands"]}
    score.add([name for name in case.labels["all_brands"] + case.labels.get("named_only", [])
               if name not in case.listed], others if verdict.result else None,
              lambda label, name: any(is_same_name(label, each) for each in others[name]))


def measure(trial: Trial) -> list[Score | Replies]:
    cases = read_cases(trial, LABELS)
    verdicts = judge(trial, cases)
    named = Score("Brand: listed brands that are named")
    in_order = Score("Brand: the whole list, in order")
    unlisted = Score("Brand: brands that are not listed")
    recommended = Score("Brand: listed brands that are recommended")
    replies = Replies("Brand judge, by answer")
    for case in cases:
        verdict, labels = verdicts[case.labels["id"]], case.labels
        found = verdict.result["brands"] if verdict.result else []
        ours = [brand for brand in found if brand["name"] in case.listed]
        names = [brand["name"] for brand in ours]
        named.add(labels["in_order"], names if verdict.result else None)
        in_order.add([str(labels["in_order"])], [str(names)] if verdict.result else None)
        replies.add(labels["id"], len(verdict.calls), verdict.error,
                    "dropped" in (verdict.result or {}))
        replies.calls += verdict.calls
        if "all_brands" not in labels:
            continue
        add_unlisted(unlisted, case, verdict)
        praised = [brand["name"] for brand in ours if brand.get("stance") == "recommended"]
        recommended.add([name for name in labels["all_brands"] if name in case.listed],
                        praised if verdict.result else None)
    if not trial.model:
        return [named, in_order, unlisted]
    return [named, in_order, unlisted, recommended, replies]
