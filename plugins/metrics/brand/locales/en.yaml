title: Brand visibility

params:
  target_brand: {title: Your brand}
  key_dimensions: {title: Selling points}

commands:
  brand rivals:
    title: List or track rivals
    arguments:
      track: {title: Brands to track}
      all: {title: Show all}

messages:
  advised_competitors:
    page: "If you agree, add these to the experiment's Competitors: {0}"
  blank_name:
    page: Enter a brand's name.
  how_to_list:
    page: The run's Figures list the brands that its answers name.
  how_to_track:
    page: To track one, press Track beside it among the run's Figures.
  more_brands:
    page: "{0} more are named less often. Tick Show all to see them."
  no_judge:
    page: >-
      {0} has no judge of brands. Add one to an experiment, and press Rejudge on the run's screen.
  no_target:
    page: The judge has no brand of its own, so enter one here.
  not_a_dimension:
    page: "\"{0}\" is not one of the judge's selling points: {1}"
  not_a_verdict:
    page: This metric cannot read that judge's verdicts. Use a judge of brands.
  other_target:
    page: The judge's brand is "{0}", not "{1}". Leave this empty to take the judge's.
  outdated:
    page: >-
      The untracked brands of {0} of {1} answer(s) are unknown, because they were judged before
      Sounding looked for them. To find them, press Rejudge on the run's screen.
  trial_not_sent:
    page: Nothing was sent. To go ahead, tick Send.
  unjudged:
    page: >-
      The judge failed on {0} answer(s), which are left out. To try again, press Resume on the
      run's screen.
  unknown_name:
    page: >-
      No answer of this run names "{0}", so nothing was changed. {1} To count it in later answers
      anyway, add it to the experiment's Competitors.
