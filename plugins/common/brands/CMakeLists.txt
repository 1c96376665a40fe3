file(GLOB known_brands CONFIGURE_DEPENDS data/known_brands/*.txt)

# The dictionaries come from the system. Elsewhere than on Debian, set these two to their files.
find_file(SOUNDING_CHINESE_WORDS jieba/dict.txt PATHS /usr/lib/python3/dist-packages REQUIRED
          DOC "jieba's dict.txt")
find_file(SOUNDING_ENGLISH_WORDS NAMES american-english words PATHS /usr/share/dict REQUIRED
          DOC "A list of English words, one on each line")
foreach(package IN ITEMS python3-jieba wamerican)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/sounding
          RENAME copyright.${package} OPTIONAL)
endforeach()
add_executable(make_dictionary words/make_dictionary.cpp)
target_link_libraries(make_dictionary PRIVATE common_prose)
set_target_properties(make_dictionary PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(word_lists
  "${SOUNDING_CHINESE_WORDS}" "${CMAKE_CURRENT_SOURCE_DIR}/data/dictionary.txt" "${SOUNDING_ENGLISH_WORDS}")
add_custom_command(
  OUTPUT dictionary_table.cpp
  COMMAND make_dictionary ${word_lists} dictionary_table.cpp ${known_brands}
  DEPENDS make_dictionary ${word_lists} ${known_brands}
  COMMENT "Making the dictionary")
add_custom_target(brand_dictionary DEPENDS dictionary_table.cpp)
add_dependencies(bundles brand_dictionary)

file(GLOB sources CONFIGURE_DEPENDS
  dimensions/*.cpp field/*.cpp matching/*.cpp names/*.cpp opinions/*.cpp words/*.cpp)
list(FILTER sources EXCLUDE REGEX make_dictionary)
add_library(common_brands STATIC ${sources} dictionary_table.cpp)
add_dependencies(common_brands brand_dictionary)
sounding_embed(common_brands known_brands ${known_brands})
sounding_embed(common_brands opinion_words data/opinion_words.txt data/themes.txt)
sounding_embed(common_brands ordinary_words data/ordinary_words.txt)
sounding_embed(common_brands word_lists data/word_lists.txt)
target_link_libraries(common_brands PUBLIC common_prose)
target_compile_options(common_brands PRIVATE $<$<CONFIG:Release>:-O3>)
