sources:
  - {type: "my_plugin", params: {notes: [第一条, 第二条]}}
