# The check answers for it, and sends nothing.
url: https://service.example/ask
