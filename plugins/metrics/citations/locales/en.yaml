title: Cited sources

params:
  target_brand: {title: Your brand}
  watch_urls: {title: Watched pages}
  placed: {title: Placed articles}
  placed.url: {title: Address}
  placed.date: {title: Date}
  placed.title: {title: Title}
  placed.questions: {title: Target questions}
  placed.tag: {title: Tag of the target questions}
  placed_sheet: {title: Sheet of placed articles}
  max_rows: {title: Most rows in a table}

messages:
  bad_file:
    page: The list of sites has a mistake. Ask whoever keeps it to mend it.
  no_judge:
    page: The experiment has no judge of brands. Add one, or leave this empty.
  other_target:
    page: The judge's brand is "{0}", not "{1}". Leave this empty to take the judge's.
