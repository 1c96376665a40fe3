find_package(OpenSSL REQUIRED COMPONENTS Crypto)

sounding_bundle(sounding::report_page page_script page/main.tsx js)
sounding_bundle(sounding::report_page page_style page/style/style.css css)

add_library(common_report_page STATIC
  document.cpp page_data.cpp page_writer.cpp sources.cpp stand_ins.cpp page_script.cpp page_style.cpp)
# So that a change to the page compiles only its string.
set_source_files_properties(
  "${CMAKE_CURRENT_BINARY_DIR}/page_script.cpp" "${CMAKE_CURRENT_BINARY_DIR}/page_style.cpp"
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(common_report_page
  PUBLIC common_citing common_presentation
  PRIVATE fmt::fmt OpenSSL::Crypto)

sounding_add_locales(common_report_page)
