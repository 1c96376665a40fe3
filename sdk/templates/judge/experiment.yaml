sources:
  - {type: file, params: {path: answers.jsonl}}
judges:
  - {type: "my_plugin", params: {word: 续航}}
metrics: [accuracy]
