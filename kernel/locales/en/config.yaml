# The experiment's own schema. Names that begin with `step` are those of an entry in its lists.
params:
  id: {title: Name of the experiment}
  dataset: {title: File of questions}
  inputs: {title: Questions}
  repeat_count: {title: Times to ask each question}
  thinking_mode: {title: Thinking, choices: {quick: Quick, deep: Deep}}
  budget: {title: Budget (CNY)}
  language: {title: Language of the reports, choices: {zh: Chinese, en: English}}
  out: {title: Folder for runs}
  controller: {help: The model that commands such as calibration ask.}
  controller.base_url: {title: Address}
  controller.api_key_env: {title: Name of the key}
  browser.profile_dir: {title: Folder of profiles}
  browser.headless: {title: No window, help: Some sites refuse a browser that has none.}

  step.name: {help: Its name in the results.}
  step.type: {help: A plugin or a preset.}
  step.params: {title: Settings}
  step.params.judge_id: {title: Name}
  step.params.metric_id: {title: Name}
  step.repeat_count: {title: Times to ask each question, help: For this platform alone.}
  step.sources: {title: Reads only, help: The platforms and sources whose records it judges.}
  step.limits.concurrency: {title: Calls at once}
  step.limits.per_minute: {title: Calls a minute}
  step.limits.per_hour: {title: Calls an hour}
  step.limits.timeout_s: {title: Timeout (s)}
  step.limits.attempts: {help: "The most tries at one call, with the first."}
  step.price: {help: A budget needs it.}
  step.price.input: {help: CNY for a million tokens.}
  step.price.output: {help: CNY for a million tokens.}
  step.price.cached_input: {help: CNY for a million tokens.}
  step.price.search: {help: "CNY for one search, or 0 if searches are free."}
  step.from: {title: Follows, help: It runs once for each record that is chosen from another source.}
  step.from.judge: {help: Whose verdicts choose the records.}
  step.from.where: {title: Condition, help: The values that a verdict must have.}
  step.from.kind: {title: Kind of record}
  step.from.limit: {title: Most records}
  step.from.per: {title: Limit per, help: "With query, each query of the earlier source has the limit to itself."}

messages:
  bad_interval:
    page: The interval must be a time above 0, of at most 366 days.
  no_question:
    page: "there is no valid question. Add at least one."
  id_used:
    page: "the question id '{0}' is used twice"
  no_key:
    page: "the key {0} is not set. An admin can enter it on the Platforms screen."
  no_questions:
    page: "add some questions, or upload a file of them"
  judge_and_where:
    page: "give both a judge and a condition, or neither"
  nothing_to_collect:
    page: "choose at least one platform or source"
  not_a_variable:
    page: >-
      takes the name of a variable, such as MY_API_KEY, and never its value. An admin enters
      the value on the Platforms screen.
  address_for_variable:
    page: >-
      takes the name of a variable, such as MY_URL. The address itself is a secret, which an
      admin enters on the Platforms screen.
  titled:
    page: '"{0}"'
  add_judge:
    page: "Add the judge {0}."
  name_twice:
    page: "the name '{0}' is used twice; give each {1} its own"
  no_model:
    page: "there is no model '{0}'.{1}"
  no_file:
    page: "this file is not there. Upload it again."
  no_matching_judge:
    page: "no judge has '{1}' here.{2}"
  several_judges:
    page: "choose one of the judges {1}"
