"""A stand-in for the model of the brand judge."""

import json

from standin import answer

TEXTS = ["首选理想L9，不建议买Tesla。", "Tesla还行。"]
PRICE = {"input": 1000, "output": 2000}


def referee(request):
    text = json.loads(request.question)["answer"]
    known = [("理想L9", "理想L9", "recommended", "首选理想L9"),
             ("特斯拉", "Tesla", "warned_against", "不建议买Tesla"),
             ("特斯拉", "Tesla", "named", "Tesla还行")]
    brands = [{"name": name, "spellings": [spelling], "stance": stance, "quote": quote}
              for name, spelling, stance, quote in known if quote in text]
    return answer(request, json.dumps({"brands": brands, "dimensions": []}))


def judged_by(server, name="referee", target="理想L9", limits=None, **params):
    model = {**server.platform(name, limits, max_output_tokens=100, **params), "price": PRICE}
    return {"models": [model], "metrics": ["brand"], "reporters": [],
            "judges": [{"type": "brand",
                        "params": {"target_brand": target, "use_llm": True, "llm": name}}]}
