sources:
  - {type: file, params: {path: answers.jsonl}}
metrics:
  - {type: "my_plugin", params: {word: 续航}}
