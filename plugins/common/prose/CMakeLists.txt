find_package(ICU REQUIRED COMPONENTS uc i18n)

add_library(common_prose STATIC
  letter.cpp lexicon.cpp markup.cpp prose.cpp source_labels.cpp speller.cpp thinking.cpp words.cpp)
target_link_libraries(common_prose PRIVATE ICU::uc ICU::i18n)
target_compile_options(common_prose PRIVATE $<$<CONFIG:Release>:-O3>) # It touches every letter.
