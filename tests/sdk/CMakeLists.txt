sounding_add_test(sdk SOURCES plugin_test.cpp text_formats_test.cpp)
