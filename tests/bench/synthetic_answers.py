"""Seeded answers in the manner of a Chinese assistant. Every brand and claim is made up."""

import json
import random
from itertools import accumulate, product
from pathlib import Path

ANSWER_BYTES = 2_000

MAKERS = ["".join(pair) for pair in product("远星青北澄栖", "岚渡川汐岑屿")] + [
    "Norvane ", "Altessa ", "Kivora ", "Zendrix "]
NAMES = [maker + model for model, maker in product(["V7", "S6", "M5", "L8", "X3"], MAKERS)]
DIMENSIONS = {"长续航": ["续航", "里程"], "大空间": ["空间", "宽敞"], "智能驾驶": ["智驾", "辅助驾驶"]}
PLATFORMS = ["甲助手", "乙助手", "丙助手", "丁助手", "戊助手"]
QUESTIONS = [f"预算{price}万，{use}，买哪款{body}好？" for price, use, body in product(
    range(12, 42, 2), ["一家五口", "每天通勤", "常跑长途", "新手上路", "冬天很冷"],
    ["纯电SUV", "增程车", "轿车", "MPV"])]

CLAIMS = ["标称续航{}0公里，高速上大约打八折", "第三排空间够成年人坐{}分钟", "辅助驾驶覆盖{}座城市",
          "快充{}分钟可以补到八成", "起售价{}万元，年底常有优惠", "底盘偏舒适，过减速带很从容",
          "车机反应快，语音能听懂方言", "后备厢宽敞，放得下婴儿车", "保养便宜，但售后网点还不多"]
ADVICE = ["选车之前，先想清楚家里能不能装充电桩，这比参数表上的差别更影响日常体验。",
          "各地的补贴和置换政策不同，落地价请以当地门店的报价为准。",
          "建议带上家人一起试驾，重点感受座椅、隔音和低速跟车是否平顺。",
          "如果打算三五年内换车，还要把保值率和电池质保能否过户算进去。",
          "冬季气温低时电耗会明显上升，北方用户最好选择带热泵空调的版本。"]

# A few names fill most answers, as in real ones.
POPULARITY = list(accumulate(1 / rank for rank in range(1, len(NAMES) + 1)))


def paragraph(rng: random.Random) -> str:
    first, second = rng.choices(NAMES, cum_weights=POPULARITY, k=2)
    one, two, three = (claim.format(rng.randint(20, 80)) for claim in rng.sample(CLAIMS, 3))
    return rng.choice([
        f"### {first}\n\n- **优点**：{one}；{two}。\n- **另外**：{three}。",
        f"**{first}** {one}，而{second}{two}[{rng.randint(1, 9)}]。{rng.choice(ADVICE)}",
        f"| 车型 | 特点 |\n|---|---|\n| {first} | {one} |\n| {second} | {two} |",
        f"据[车主反馈](https://cars.example/{rng.randrange(10**6)})，{first}{one}。",
        "".join(rng.sample(ADVICE, 2)),
        "".join(rng.sample(ADVICE, 3))])


def answer(rng: random.Random) -> str:
    paragraphs: list[str] = []
    size = 0
    while size < ANSWER_BYTES - 100:  # The last paragraph overshoots by about that much.
        paragraphs.append(paragraph(rng))
        size += len(paragraphs[-1].encode()) + 2
    return "\n\n".join(paragraphs)


def write_answers(path: Path, count: int) -> None:
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            row = {"query": rng.choice(QUESTIONS), "platform": rng.choice(PLATFORMS),
                   "collected_at": f"2026-06-20T08:{rng.randrange(60):02}:00Z",
                   "final_answer": answer(rng)}
            print(json.dumps(row, ensure_ascii=False), file=file)
