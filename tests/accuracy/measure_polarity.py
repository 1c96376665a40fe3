"""The polarity and the brand of the brand judge's opinions, on labelled quotes and on DiaASQ."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from measure_brand import LABELS, RECORDINGS
from program import Json, Trial, Verdict, read_json
from scores import Replies, Score

Span = tuple[int, int]

PHONES: dict[str, list[str]] = {
    "苹果": ["iPhone", "Apple"], "华为": ["Huawei"], "小米": ["Xiaomi"], "红米": ["Redmi"],
    "三星": ["Samsung"], "荣耀": [], "OPPO": [], "vivo": [], "一加": [], "魅族": [],
    "iQOO": [], "realme": ["真我"], "索尼": ["Sony"]}


@dataclass
class Label:
    span: Span
    polarity: str  # "none" for words that are no opinion of the brand.
    brand: str | Span  # Its name, or where the text names it.
    theme: str = ""


@dataclass
class Case:
    id: str
    query: str
    text: str
    labels: list[Label]
    group: str  # The cases of a group are judged in one run.
    brands: dict[str, list[str]]


def overlap(one: Iterable[int], other: Iterable[int]) -> bool:
    (begin, end), (other_begin, other_end) = one, other
    return begin < other_end and other_begin < end


def read_answers(trial: Trial, held_out: bool) -> list[Case]:
    answers = {}
    for name in RECORDINGS:
        with trial.shared(f"answers/{name}").open(encoding="utf-8") as lines:
            answers.update({answer["id"]: answer for answer in map(json.loads, lines)})
    listed = {}
    for name in LABELS:
        file = read_json(trial.shared(f"answers/{name}"))
        listed.update({each["id"]: file["brands"][each.get("trade") or each["brands"]]
                       for each in file["answers"]})
    cases: dict[str, Case] = {}
    for quote in read_json(Path(__file__).with_name("polarity_labels.json"))["quotes"]:
        name = quote["id"]
        if quote["held_out"] != held_out or name not in answers:
            continue
        case = cases.setdefault(name, Case(name, answers[name]["query"],
                                           answers[name]["final_answer"], [], name,
                                           dict(listed.get(name, {}))))
        case.brands.setdefault(quote["brand"], [])
        begin, end = quote["span"]
        case.labels.append(Label((begin, end), quote["polarity"], quote["brand"], quote["theme"]))
    return list(cases.values())


def passages_of(case: Case) -> Iterable[Case]:
    """Each quote's line, under the nearest line before it that names its brand."""
    for number, label in enumerate(case.labels):
        begin, end = label.span
        start = case.text.rfind("\n", 0, begin) + 1
        line = case.text[start:].split("\n")[0]
        names = [name.casefold() for name in (str(label.brand), *case.brands[str(label.brand)])]
        naming = [each for each in [*case.text[:start].splitlines(), line]
                  if any(name in each.casefold() for name in names)]
        heading = "" if not naming or naming[-1] == line else naming[-1] + "\n"
        shift = len(heading) - start
        yield Case(f"{case.id}/{number}", case.query, heading + line,
                   [Label((begin + shift, end + shift), label.polarity, label.brand, label.theme)],
                   f"{case.id}/{number}", {str(label.brand): case.brands[str(label.brand)]})


def posts_of(thread: Json) -> Iterable[Case]:
    """Each post that has both the target and the words of an opinion that praises or criticises."""
    first = 0
    for number, sentence in enumerate(thread["sentences"]):
        tokens = sentence.split(" ")
        words = [word + " " * (word.isascii() and word.isalpha() and following.isascii()
                               and following.isalpha())
                 for word, following in zip(tokens, [*tokens[1:], ""])]
        places = dict(enumerate(accumulate(map(len, words), initial=0), first))
        labels = [Label((places[begin], places[end]),
                        "praise" if polarity == "pos" else "criticism",
                        (places[target], places[target_end]))
                  for target, target_end, _, _, begin, end, polarity, *_ in thread["triplets"]
                  if polarity in ("pos", "neg") and {target, target_end, begin, end} <= set(places)]
        first += len(tokens)
        if labels:
            yield Case(f"{thread['doc_id']}/{number}", "哪款手机好？", "".join(words), labels, "",
                       PHONES)


def judge(trial: Trial, cases: list[Case]) -> dict[str, Verdict]:
    verdicts = {}
    for _, members in groupby(cases, lambda case: case.group):
        group = list(members)
        target, *competitors = group[0].brands
        params = {"target_brand": target, "competitor_brands": competitors,
                  "aliases": group[0].brands, "use_llm": trial.model is not None}
        records = [{"id": case.id, "query": case.query, "platform": "app",
                    "final_answer": case.text} for case in group]
        verdicts.update(trial.workspace("polarity").judge(
            records, {"type": "brand", "params": {**params, "opinions": True}}, trial.model))
    return verdicts


def opinions_at(label: Label, case: Case, verdict: Verdict) -> list[Json]:
    """Those with a polarity whose quote meets the label: those of its theme, if there are any."""
    def meets(opinion: Json) -> bool:
        # The stored text lacks the citation marks, so the label's words are looked for in it.
        words = case.text[slice(*label.span)]
        starts = [at for at in range(len(verdict.text)) if verdict.text.startswith(words, at)]
        begin = min(starts, key=lambda at: abs(at - label.span[0]), default=label.span[0])
        return overlap(opinion["span"], (begin, begin + len(words)))

    found = [each for each in (verdict.result or {}).get("opinions", [])
             if each["polarity"] != "unknown" and meets(each)]
    return [each for each in found if each["theme"] == label.theme] or found


def is_right(label: Label, opinion: Json, result: Json) -> bool:
    names = [label.brand] if isinstance(label.brand, str) else [
        brand["name"] for brand in result["brands"] + result["other_brands"]
        if any(overlap(span, label.brand) for span in brand["spans"])]
    return opinion["polarity"] == label.polarity and opinion["brand"] in names


def scores_of(trial: Trial, title: str, cases: list[Case], replies: Replies) -> list[Score]:
    """A case is a label. Precision is then the share of the judged ones that are right."""
    verdicts = judge(trial, cases)
    whole, criticism = Score(f"Polarity and brand: {title}"), Score(f"Only criticism: {title}")
    for case in cases:
        verdict = verdicts[case.id]
        replies.add(case.id, len(verdict.calls), verdict.error, "dropped" in (verdict.result or {}))
        replies.calls += verdict.calls
        for label in case.labels:
            found = opinions_at(label, case, verdict)
            right = any(is_right(label, each, verdict.result or {}) for each in found)
            for score in (whole, criticism) if label.polarity == "criticism" else (whole,):
                score.add(["right"] * (label.polarity != "none"),
                          ["right" if right else "wrong"] * bool(found) if verdict.result else None)
    return [whole, criticism]


def measure(trial: Trial) -> list[Score | Replies]:
    seen, held_out = (read_answers(trial, held_out) for held_out in (False, True))
    if not seen and not held_out:
        print("Not measured: polarity, since none of its labelled answers is in the sets.")
        return []
    sets = {} if trial.model else {"answers seen": seen, "answers held out": held_out}
    sets["passages held out"] = [each for case in held_out for each in passages_of(case)]
    threads = read_json(trial.shared("opinions/diaasq-zh-valid.json"))
    sets["DiaASQ posts"] = [post for thread in threads for post in posts_of(thread)]
    replies = Replies("Brand judge, by passage")
    rows: list[Score | Replies] = [
        score for title, cases in sets.items() for score in
        scores_of(trial, title, trial.shortest(cases, lambda case: case.text), replies)]
    return [*rows, replies] if trial.model else rows
