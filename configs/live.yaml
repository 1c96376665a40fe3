# Asks DeepSeek 6 questions, 3 times each, with web search on.
# Put DEEPSEEK_API_KEY=... in .env first.
id: ev-suv
dataset: ../datasets/ev-suv.json
repeat_count: 3
platforms: [deepseek-api]
judges:
  - type: brand
    params:
      target_brand: 理想L9
      competitor_brands: [问界M9, 蔚来ES8, 腾势N9, 领克900]
      aliases: {理想L9: [Li L9]}
      key_dimensions: [长续航, 大空间, 智能驾驶]
      dimension_keywords:
        长续航: [续航, 里程]
        大空间: [空间, 宽敞]
        智能驾驶: [智驾, 辅助驾驶]
metrics:
  - {type: brand, params: {target_brand: 理想L9}}
  - reputation
  - citations
