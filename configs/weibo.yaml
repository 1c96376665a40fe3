# Weibo's hot-search board, with no key and no login. docs/guides/weibo.md says what is sent and kept.
#   sounding run configs/weibo.yaml                 the board now
#   sounding run configs/weibo.yaml --every 10m     keep watching, for movement and the timeline
id: weibo
# schedule: {every: 10m} # With this line, `sounding serve` keeps watching by itself.
sources:
  - type: weibo_scraper
judges: # What to watch for. Put in your own, or remove them.
  - type: brand
    params: {target_brand: 小米, competitor_brands: [华为, 比亚迪, 特斯拉]}
  - type: rule
    name: keywords
    params: {contains_any: [新能源, 召回, 降价]}
metrics:
  - trend
