sounding_add_test(platform_chat_api
  SOURCES replies_test.cpp requests_test.cpp
  PLUGINS platform_chat_api)
