title: Brands

params:
  target_brand: {title: Your brand}
  competitor_brands: {title: Competitors}
  aliases: {title: Other names}
  exclude: {title: Phrases that do not count}
  domains: {title: Own sites}
  known_brands: {title: More brands to look for}
  key_dimensions: {title: Selling points}
  dimension_keywords: {title: Words for each selling point}
  opinions: {title: Find praise and criticism}
  use_llm: {title: Judge with a model}
  llm: {title: Model}

messages:
  labels_disagree:
    page: Whether it names {0} disagrees with the tracked brands that are chosen. Make them agree.
  no_model:
    page: Choose a model, or judge by keywords.
  not_a_brand:
    page: '"{0}" is not your brand or a competitor'
  not_a_dimension:
    page: '"{0}" is not one of the selling points'
  not_tracked:
    page: '"{0}" is not your brand, a competitor or one of their products'
  several_names:
    page: '"{0}" has several names. Enter each brand by itself, and its aliases under Other names.'
