sources:
  - {type: file, params: {path: answers.jsonl}}
reporters: ["my_plugin"]
