sounding_add_test(platform_chat_api RECORDINGS
  SOURCES citations_test.cpp errors_test.cpp models_test.cpp replies_test.cpp requests_test.cpp
    schemas_test.cpp
  PLUGINS platform_chat_api)
