title: PDF

params:
  language:
    choices: {zh: Chinese, en: English}
  audience:
    choices: {analyst: Analyst, client: Client}
