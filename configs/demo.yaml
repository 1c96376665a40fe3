# Needs no key and no network. The answers are written samples: the assistants, the cars and the
# sites in them are all made up. demo-before.yaml has the same questions a month earlier.
id: demo-samples
sources:
  - {type: file, params: {path: ../datasets/sample-answers.jsonl}}
judges:
  - type: brand
    params:
      target_brand: 远岫S9
      competitor_brands: [星渚M8, 北汐L6, 青岑X7]
      aliases: {远岫S9: [Yuanxiu S9]}
      domains: {远岫S9: [yuanxiu.example], 星渚M8: [xingzhu.example]}
      key_dimensions: [长续航, 大空间, 智能驾驶]
      dimension_keywords:
        长续航: [续航, 里程]
        大空间: [空间, 宽敞]
        智能驾驶: [智驾, 辅助驾驶]
  - type: facts
    params: {sheet: ../datasets/sample-facts.csv, competitor_brands: [星渚M8, 北汐L6, 青岑X7]}
metrics:
  - {type: brand, params: {target_brand: 远岫S9}}
  - reputation
  - facts
  - type: citations
    params:
      placed:
        - {url: "https://auto-review.example/third-row", date: "2026-11-24", tag: 投放=是}
        - {url: "https://ask.example/q/512", date: "2026-12-01", title: 六座车问答, tag: 投放=是}
