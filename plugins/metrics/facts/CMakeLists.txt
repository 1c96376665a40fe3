file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sounding_add_plugin(metric_facts SOURCES ${sources} LIBRARIES common_citing common_prose fmt::fmt)
