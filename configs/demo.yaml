# Needs no key and no network. The answers are written samples: the assistants, the cars and the
# sites in them are all made up.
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
metrics:
  - {type: brand, params: {target_brand: 远岫S9}}
  - type: citations
    params:
      watch_urls: [https://auto-review.example/third-row, https://auto-review.example/s9-long-term]
