title: Web page

params:
  language:
    choices: {zh: Chinese, en: English}
  audience:
    choices: {analyst: Analyst, client: Client}
  max_answers: {title: Most answers to hold}
  max_megabytes: {title: Most room for answers (MB)}
