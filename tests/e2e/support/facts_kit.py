"""A made-up fact sheet, and runs that check answers against it."""

from harness import answers

SHEET = """产品,属性,值,旧值,关键词
远岚V7,价格,45.8万元,49.8万元,
,续航,710km,,
,质保,3年,,
,上市时间,2024-03-28,,
,在售状态,在售,预售,
泉悦R6,价格,2999元,3299元,
,滤芯寿命,30个月,,
,水箱容量,1.5L,,水箱
,重量,6kg,,
,脱盐率,95%,,
,通量,800G,,
Kivora X3,price,"$1,299",,
,range,300 miles,,
,warranty,2 years,,
,release date,"March 28, 2024",,
"""


def checking(ws, records, sheet=SHEET, name="facts.csv", **params):
    if sheet is not None:
        ws.write(name, sheet)
    return {"id": "checks", "sources": ws.source(records), "metrics": ["facts"], "reporters": [],
            "judges": [{"type": "facts", "params": {"sheet": name, **params}}]}


def claims_of(run):
    claims = {row["output_id"]: row["result"]["claims"] for row in run["evals"]}
    return [claims[record["output_id"]] for record in run["outputs"]]


def statuses(ws, texts, *arguments, **params):
    """For each text, its claims as "attribute status", joined by commas."""
    run = ws.run(checking(ws, answers(*texts), *arguments, **params))
    return {text: ", ".join(f"{claim['attribute']} {claim['status']}" for claim in claims)
            for text, claims in zip(texts, claims_of(run), strict=True)}


def check(ws, expected, *arguments, **params):
    found = statuses(ws, list(expected), *arguments, **params)
    assert found == expected, {text: got for text, got in found.items() if got != expected[text]}


def each(pattern, attribute, **values):
    """`values` has, by status, the texts to put in the pattern, with | between them."""
    return {pattern.format(value): "" if status == "none" else f"{attribute} {status}"
            for status, texts in values.items() for value in texts.split("|")}


def shown(ws, run_id):
    return ws.json("show", run_id)["metrics"][0]


def table(run, name, *columns):
    [found] = [each for each in run["metrics"]["facts"]["tables"] if each["id"] == name]
    places = [[column["id"] for column in found["columns"]].index(each) for each in columns]
    return [tuple(row[place] for place in places) for row in found["rows"]]
