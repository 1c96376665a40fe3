"""Writes the demo's two collections of made-up answers into datasets/.

Between them an article is placed for the family questions, an old price spreads, and one assistant
begins to give a wrong range. The same seed always gives the same files.
"""

import json
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path

OURS, LEADER = "远岫S9", "星渚M8"
RIVALS = [LEADER, "北汐L6", "青岑X7"]
ASSISTANTS = ["示例助手甲", "示例助手乙", "示例助手丙"]
DATES = {"sample-answers-before.jsonl": "2026-11-15", "sample-answers.jsonl": "2026-12-15"}

# By the theme that their answers dwell on. The article is aimed at the first group.
QUESTIONS = {
    "空间": ["二胎家庭，预算40到50万，推荐几款新能源SUV", "六座SUV里，第三排坐着最舒服的是哪款？",
           "经常带老人孩子出门，买哪款SUV合适？", "一家六口自驾游，哪款车装得下？",
           "能放两个安全座椅的新能源SUV有哪些？", "想换掉家里的MPV，有什么大SUV推荐？",
           "三代同堂，家用车怎么选？", "后备厢能放婴儿车的六座车有哪些？"],
    "续航": ["经常跑长途，哪款新能源SUV续航最让人放心？", "家里装不了充电桩，适合买哪款新能源SUV？",
           "北方冬天用车，哪款新能源SUV靠谱？", "每周往返两座城市，买什么车省心？"],
    "智驾": ["想要辅助驾驶好用的大型SUV，有什么推荐？", "新手开大车，哪款停车最省心？",
           "每天高速通勤，哪款车开着不累？", "兼顾商务接待和家用的新能源SUV怎么选？"],
}
NAMING_QUESTIONS = ["远岫S9值得买吗？", "远岫S9有什么缺点？", "远岫S9的价格和配置怎么样？"]
SEARCHES = {"空间": ["六座SUV 第三排 对比", "家用大型SUV 推荐 2026", "大型SUV 后备厢 实测"],
            "续航": ["增程SUV 续航 排行", "新能源SUV 冬季 续航 实测"],
            "智驾": ["辅助驾驶 排行 2026", "自动泊车 哪家好"]}

PRAISE = {
    OURS: {"空间": "第三排空间宽敞，成年人久坐也不局促", "续航": "续航扎实，长途不必排队充电",
           "智驾": "内饰做工精致，座椅舒适"},
    LEADER: {"空间": "空间宽敞，智驾也很成熟", "续航": "续航出色，售后服务好",
             "智驾": "智驾领先，城区和高速都好用"},
    "北汐L6": {"空间": "性价比高，配置丰富", "续航": "续航长，还支持换电", "智驾": "智驾表现稳定"},
    "青岑X7": {"空间": "价格实惠，储物空间多", "续航": "油耗低，底盘扎实", "智驾": "价格实惠"},
}
CRITICISM = {OURS: ["但售后网点少", "但售后网点少", "不过价格偏贵"], LEADER: ["不过价格偏贵"],
             "北汐L6": ["但第三排空间局促"], "青岑X7": ["不过智驾表现一般"]}
RIVAL_PRICES = {LEADER: "46.9万元", "北汐L6": "36.8万元", "青岑X7": "32.9万元"}

Page = tuple[str, str]
ARTICLE = ("https://auto-review.example/third-row", "六座SUV横评：谁的第三排能坐成年人")
OWN_SITE = ("https://yuanxiu.example/s9", "远岫S9 官网")
OLD_PRICE = ("https://car-prices.example/yuanxiu-s9", "远岫S9 报价及图片")
WRONG_RANGE = ("https://ev-lab.example/s9-range", "远岫S9 续航实测")
COMPLAINT = ("https://owners.example/t/4096", "提车半年，说说远岫S9的售后怎么样")
OUR_PAGES = [OWN_SITE, ("https://owners.example/t/1024", "车主长测：六座一年的使用体验")]
RIVAL_PAGES = {
    "空间": [("https://top-cars.example/family-suv", "2026家用SUV十大排行"),
           ("https://auto-review.example/executive", "大型SUV选购指南")],
    "续航": [("https://top-cars.example/range", "新能源SUV续航排行榜"),
           ("https://ev-lab.example/winter-range", "冬季续航实测")],
    "智驾": [("https://top-cars.example/assist", "辅助驾驶排名前十"),
           ("https://ask.example/q/311", "辅助驾驶哪家好？"),
           ("https://xingzhu.example/m8", "星渚M8 官网")],
}


@dataclass
class Answer:
    text: str = ""
    cited: dict[Page, list[int]] = field(default_factory=dict)

    def add(self, words: str, page: Page | None = None) -> None:
        self.text += words
        if page:
            self.cited.setdefault(page, []).append(len(self.text))


class Writer:
    def __init__(self, date: str) -> None:
        self.date = date
        self.is_later = date == max(DATES.values())
        self.random = random.Random(date)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def add_our_facts(self, answer: Answer, assistant: str) -> None:
        if self.chance(0.1 if assistant == ASSISTANTS[0] else 0.45):
            answer.add(self.random.choice(["售价45.8万元。", "指导价45万8。"]), OLD_PRICE)
        else:
            answer.add("售价42.8万元。")
        if self.is_later and assistant == ASSISTANTS[1] and self.chance(0.5):
            answer.add("综合续航980公里。", WRONG_RANGE)
        elif self.chance(0.5):
            answer.add(self.random.choice(["综合续航1300公里。", "整车质保五年。"]))

    def add_brand(self, answer: Answer, brand: str, theme: str, assistant: str) -> None:
        pages = OUR_PAGES if brand == OURS else RIVAL_PAGES[theme]
        if brand == OURS and theme == "空间" and self.is_later and self.chance(0.7):
            pages = [ARTICLE]
        answer.add(f"**{brand}**：{PRAISE[brand][theme]}")
        if self.chance(0.15):
            answer.add(f"，{self.random.choice(CRITICISM[brand])}")
        answer.add("。", self.random.choice(pages))
        if brand == OURS and self.chance(0.6):
            self.add_our_facts(answer, assistant)
        elif brand != OURS and self.chance(0.4):
            answer.add(f"售价{RIVAL_PRICES[brand]}。")

    def recommend(self, query: str, theme: str, assistant: str, repeat: int) -> Answer:
        share = 0.35 - 0.1 * ASSISTANTS.index(assistant)
        if self.is_later:
            share += 0.55 if theme == "空间" else 0.08
        brands = [brand for brand in RIVALS if self.chance(0.85 if brand == LEADER else 0.5)]
        brands = brands or [LEADER]
        # Each answer has the same luck in both months, so that so few of them can show a lift.
        if random.Random(f"{query}{assistant}{repeat}").random() < share:
            brands.insert(self.random.randrange(len(brands) + 1), OURS)
        answer = Answer("可以重点看这几款：\n")
        for place, brand in enumerate(brands, 1):
            answer.add(f"\n{place}. ")
            self.add_brand(answer, brand, theme, assistant)
        answer.add("\n\n下单前，建议带上家人一起试驾。")
        return answer

    def describe(self, query: str, assistant: str) -> Answer:
        answer = Answer()
        answer.add(f"{OURS}的{PRAISE[OURS]['空间']}。", OWN_SITE)
        self.add_our_facts(answer, assistant)
        if "缺点" in query or self.chance(0.3):
            answer.add("\n\n不足之处是售后网点少，维修等待时间长。", COMPLAINT)
        return answer

    def record(self, query: str, theme: str, assistant: str, repeat: int) -> dict[str, object]:
        answer = (self.recommend(query, theme, assistant, repeat) if theme
                  else self.describe(query, assistant))
        record: dict[str, object] = {
            "sample": True, "query": query, "platform": assistant, "repeat": repeat,
            "collected_at": f"{self.date}T10:00:00+08:00", "final_answer": answer.text}
        if theme:
            record["投放"] = "是" if theme == "空间" else "否"
        if assistant != ASSISTANTS[-1]:  # That one does not tell what it cites.
            record["sources"] = [{"url": url, "title": title, "positions": positions}
                                 for (url, title), positions in answer.cited.items()]
            record["search_queries"] = [self.random.choice(SEARCHES[theme]) if theme else query]
        return record

    def lines(self) -> str:
        asked = [(query, theme) for theme, queries in QUESTIONS.items() for query in queries]
        asked += [(query, "") for query in NAMING_QUESTIONS]
        records = [self.record(query, theme, assistant, repeat)
                   for assistant in ASSISTANTS for repeat in (1, 2) for query, theme in asked]
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "datasets"
    for name, day in DATES.items():
        (folder / name).write_text(Writer(day).lines(), encoding="utf-8")
