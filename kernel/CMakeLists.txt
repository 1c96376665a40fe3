find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(PostgreSQL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(valijson REQUIRED)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_library(CSV_LIBRARY csv REQUIRED)

# A unity build compiles the files of each folder together.
function(sounding_add_layer target)
  add_library(${target} STATIC)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

sounding_add_layer(sounding_base base formats loader loader/programs config)
target_include_directories(sounding_base PUBLIC .)
target_compile_definitions(sounding_base PUBLIC SOUNDING_VERSION="${PROJECT_VERSION}")
target_link_libraries(sounding_base
  PUBLIC Sounding::sdk fmt::fmt OpenSSL::Crypto Threads::Threads
  PRIVATE Boost::filesystem EXPAT::EXPAT ICU::i18n ICU::uc PkgConfig::yaml PkgConfig::zip
          simdjson::simdjson spdlog::spdlog ${CSV_LIBRARY} ${CMAKE_DL_LIBS})

sounding_add_layer(sounding_kernel isolation ledger stats browser host workspace scheduling review measure
  export collect judge team app)
sounding_bundle(sounding::browser agent_script browser/agent/main.ts js)
target_sources(sounding_kernel PRIVATE agent_script.cpp)
target_link_libraries(sounding_kernel
  PUBLIC sounding_base
  PRIVATE Boost::headers CURL::libcurl ICU::i18n ICU::uc PkgConfig::xcb PostgreSQL::PostgreSQL
          simdjson::simdjson SQLite::SQLite3 SQLiteCpp)

sounding_add_layer(sounding_check check)
target_link_libraries(sounding_check PUBLIC sounding_kernel PRIVATE valijson)

# The test host for plugins' authors. Their programs could not link a sanitized one.
if(NOT SOUNDING_SANITIZE)
  add_library(sounding_testing SHARED $<TARGET_OBJECTS:sounding_check>)
  target_link_libraries(sounding_testing PRIVATE sounding_kernel)
  target_link_options(sounding_testing PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
  set_target_properties(sounding_testing PROPERTIES
    LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/sounding")
  install(TARGETS sounding_testing DESTINATION lib/sounding)
endif()

sounding_add_layer(sounding_workbench workbench workbench/http workbench/auth workbench/api
  workbench/children workbench/schedules)
sounding_bundle(sounding::workbench workbench_script workbench/page/main.tsx js)
sounding_bundle(sounding::workbench workbench_style workbench/page/style/style.css css)
sounding_bundle(sounding::workbench shared_link_style workbench/page/style/shared-link.css css)
target_sources(sounding_workbench PRIVATE workbench_script.cpp workbench_style.cpp
  shared_link_style.cpp)
target_link_libraries(sounding_workbench
  PUBLIC sounding_kernel
  PRIVATE httplib::httplib OpenSSL::SSL PkgConfig::yaml simdjson::simdjson)

sounding_add_layer(sounding_mcp mcp)
target_link_libraries(sounding_mcp PUBLIC sounding_workbench)
sounding_ship(share/sounding mcp/*.yaml)

# The command line is a library, so that tests can run it on a virtual clock.
sounding_add_layer(sounding_cli cli)
target_link_libraries(sounding_cli
  PUBLIC sounding_kernel
  PRIVATE sounding_check sounding_mcp sounding_workbench CLI11::CLI11)

add_executable(sounding main.cpp)
target_link_libraries(sounding PRIVATE sounding_cli)
set_target_properties(sounding PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS sounding DESTINATION bin)
sounding_ship(share/sounding locales/*.yaml)
