inputs: [哪款车适合家用？]
platforms:
  - type: "my_plugin"
    # params: {url: "http://127.0.0.1:8080/ask"}
