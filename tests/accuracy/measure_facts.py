"""The facts judge with no model, on the claims of facts_set.json, against facts_sheet.csv."""

import json
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from program import Json, Trial, Verdict, read_json
from scores import Score

FILES = ("deepseek-cars-zh", "trades-zh", "chatgpt-products-en")
HERE = Path(__file__).parent

Label = list[Any]  # Product, attribute, place, value and status.


def claims_in(verdict: Verdict, text: str) -> list[Json]:
    """With spans in the labelled text. Importing rewrites the citation marks of a page's text."""
    blocks = SequenceMatcher(None, verdict.text, text, autojunk=False).get_matching_blocks()

    def moved(claim: Json) -> Json:
        begin, end = claim["span"]
        shift = next((to - at for at, to, size in blocks if at <= begin < at + size), 0)
        return {**claim, "span": [begin + shift, end + shift]}

    return [moved(claim) for claim in (verdict.result or {}).get("claims", [])]


def pairs(labels: list[Label], claims: list[Json]) -> list[tuple[Label | None, Json | None]]:
    """Each label with the claim that has its product, attribute and place, and the other claims."""
    def fits(label: Label, claim: Json) -> bool:
        return (label[:2] == [claim["product"], claim["attribute"]]
                and claim["span"][0] <= label[2] < claim["span"][1])

    found = [(label, next((claim for claim in claims if fits(label, claim)), None))
             for label in labels]
    return found + [(None, claim) for claim in claims
                    if not any(fits(label, claim) for label in labels)]


def score(title: str, answers: list[Json], claims: dict[str, list[Json]]) -> list[Score]:
    """In the last row, Extra counts the true or unclear statements that were called false."""
    found = Score(f"Facts, {title}: claims found")
    judged = Score(f"Facts, {title}: claims found with their status")
    false = Score(f"Facts, {title}: wrong or outdated statements")
    for answer in answers:
        labelled: dict[str, str] = {}
        given: dict[str, str] = {}
        for place, (label, claim) in enumerate(pairs(answer["claims"], claims[answer["id"]])):
            if label and label[4] == "unclear" and (not claim or claim["status"] == "right"):
                continue
            if label and label[4] != "unclear":
                labelled[str(place)] = label[4]
            if claim:
                given[str(place)] = claim["status"]
        found.add(labelled, given)
        judged.add(map(str, labelled.items()), map(str, given.items()))
        false.add([place for place, status in labelled.items() if status != "right"],
                  [place for place, status in given.items() if status != "right"])
    return [found, judged, false]


def measure(trial: Trial) -> list[Score]:
    labels = read_json(HERE / "facts_set.json")
    records = {record["id"]: record for name in FILES for record in map(
        json.loads, trial.shared(f"answers/{name}.jsonl").read_text("utf-8").splitlines())}
    answers = trial.shortest([each for each in labels["answers"] if each["id"] in records],
                             lambda each: str(records[each["id"]]["final_answer"]))
    if not answers:
        return []
    params = {"sheet": str(HERE / "facts_sheet.csv"), "aliases": labels["aliases"]}
    verdicts = trial.workspace("facts").judge(
        [{key: records[each["id"]][key] for key in ("id", "query", "platform", "final_answer")}
         for each in answers], {"type": "facts", "params": params}, None)
    claims = {name: claims_in(verdict, records[name]["final_answer"])
              for name, verdict in verdicts.items()}
    return [row for title, held_out in (("development", False), ("held out", True))
            for row in score(title, [each for each in answers if each["held_out"] == held_out],
                             claims)]
