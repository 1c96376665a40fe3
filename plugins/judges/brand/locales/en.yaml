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

commands:
  brand new:
    title: Draft an experiment for a brand
    arguments:
      name: {title: Brand}
      llm: {title: Model}
      sheet: {title: Fact sheet}

messages:
  draft_saved:
    page: Saved as {0}, which asks {1}. Open it among the Experiments, and read its questions.
  drafted:
    page: These {0} questions are for the kind '{1}'. If that does not fit, fill in Kind.
  labels_disagree:
    page: Whether it names {0} disagrees with the tracked brands that are chosen. Make them agree.
  no_model:
    page: Choose a model, or judge by keywords.
  no_place:
    page: >-
      Unless the category names a town, assistants will answer for the whole country. For a local
      business, fill in Place and draft again.
  not_a_brand:
    page: '"{0}" is not your brand or a competitor'
  not_a_dimension:
    page: '"{0}" is not one of the selling points'
  not_a_name:
    page: Enter a name of up to {1} characters, with a letter or a digit in it.
  not_tracked:
    page: '"{0}" is not your brand, a competitor or one of their products'
  several_names:
    page: '"{0}" has several names. Enter each brand by itself, and its aliases under Other names.'
