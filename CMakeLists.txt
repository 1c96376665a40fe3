cmake_minimum_required(VERSION 3.25)
project(Sounding VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Bundle.cmake)
include(CTest)
include(sdk/cmake/SoundingConfig.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)

# The program finds its plugins relative to itself, so the build folder is laid out like an install.
set(SOUNDING_PLUGIN_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/sounding/plugins")

# Adds every folder that matches the pattern and has a CMakeLists.txt.
function(sounding_add_folders pattern)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${pattern}/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

add_subdirectory(kernel)
add_subdirectory(plugins)

get_property(plugins GLOBAL PROPERTY SOUNDING_PLUGINS)
add_custom_target(sounding_all DEPENDS sounding ${plugins})

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
