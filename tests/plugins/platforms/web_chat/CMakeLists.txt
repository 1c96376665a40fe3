find_package(OpenSSL REQUIRED COMPONENTS Crypto)

sounding_add_test(web_chat_streams RECORDINGS
  SOURCES streams_test.cpp
  LIBRARIES web_chat_streams OpenSSL::Crypto)
