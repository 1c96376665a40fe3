messages:
  month_needs_price:
    page: >-
      The client '{0}' has a monthly budget, which needs the price of '{1}'. Give its price in the
      experiment, or 0 if it is free.
  needs_price:
    page: "a budget needs the price of '{0}'. Give its price, or leave the budget empty."
  no_such_mode:
    page: "the platform '{0}' has no {2} mode. Choose another mode, or leave the platform out."
  how_to_price_searches:
    page: "Give the fee for a search in its price, or 0 if searches are free."
