# The made-up sites of the demo's answers. No real site can have such a domain.
sites:
  ranking:
    - {domain: top-cars.example, en: Sample Rankings, zh: 示例榜单网}
  vertical:
    - {domain: auto-review.example, en: Sample Car Reviews, zh: 示例车评网}
    - {domain: ev-lab.example, en: Sample EV Lab, zh: 示例电车实验室}
    - {domain: car-prices.example, en: Sample Car Prices, zh: 示例报价网}
  community:
    - {domain: owners.example, en: Sample Owners' Forum, zh: 示例车友会}
    - {domain: ask.example, en: Sample Answers, zh: 示例问答}
