title: Excel workbook

params:
  language:
    choices: {zh: Chinese, en: English}
  audience:
    choices: {analyst: Analyst, client: Client}
  max_answers: {title: Most answers to list}
