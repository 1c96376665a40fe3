file(GLOB sources CONFIGURE_DEPENDS *.cpp reading/*.cpp)
sounding_add_plugin(judge_facts SOURCES ${sources} LIBRARIES common_facts common_brands fmt::fmt)
sounding_embed(judge_facts verdict_schema verdict.schema.json)
