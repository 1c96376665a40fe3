messages:
  judged_unlike:
    page: "The collections of {0} and {1} were judged with different settings, so they cannot be pooled. Open each run from before the change, press Rejudge, and try again."
