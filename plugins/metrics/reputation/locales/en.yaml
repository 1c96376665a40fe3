title: Reputation

params:
  themes: {title: Themes to merge}

messages:
  no_target:
    page: This metric needs a judge of brands that has your brand.
  not_a_verdict:
    page: This metric cannot read that judge's verdicts. Use a judge of brands.
