# sounding_ship(<folder> <pattern>...)
#
# Installs the files that match into <folder>, each by its path from the current source folder. The
# program finds its files relative to itself, so they are also copied into the build folder.
function(sounding_ship folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  foreach(file IN LISTS files)
    configure_file("${file}" "${PROJECT_BINARY_DIR}/${folder}/${file}" COPYONLY)
    cmake_path(GET file PARENT_PATH parent)
    cmake_path(SET destination NORMALIZE "${folder}/${parent}")
    install(FILES "${file}" DESTINATION "${destination}")
  endforeach()
endfunction()
