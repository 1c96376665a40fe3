# Apart, for the fuzzer.
file(GLOB sources CONFIGURE_DEPENDS quantities/*.cpp)
add_library(facts_quantities STATIC ${sources})
sounding_embed(facts_quantities fact_units data/units.txt)
sounding_embed(facts_quantities fact_words data/words.txt)
target_link_libraries(facts_quantities PUBLIC common_prose)

file(GLOB sources CONFIGURE_DEPENDS *.cpp reading/*.cpp sheet/*.cpp)
sounding_add_plugin(judge_facts SOURCES ${sources} LIBRARIES facts_quantities common_brands fmt::fmt)
sounding_embed(judge_facts fact_attributes data/attributes.txt)
sounding_embed(judge_facts verdict_schema verdict.schema.json)
