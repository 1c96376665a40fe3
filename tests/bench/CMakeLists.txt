find_package(Boost 1.81 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_executable(bench_server EXCLUDE_FROM_ALL reply.cpp server.cpp)
target_link_libraries(bench_server
  PRIVATE Boost::headers CLI11::CLI11 fmt::fmt OpenSSL::SSL Threads::Threads)

add_executable(bench_floor EXCLUDE_FROM_ALL floor.cpp)
target_link_libraries(bench_floor PRIVATE CURL::libcurl)
