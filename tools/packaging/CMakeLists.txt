# What an install has beyond the program, its plugins and the SDK; and the Debian package.

# The starter of `sounding init` is the checkout's own examples, side by side in one folder.
set(starter "${PROJECT_BINARY_DIR}/share/sounding/starter")
foreach(file IN ITEMS configs/demo.yaml configs/demo-before.yaml configs/live.yaml
                      datasets/ev-suv.json datasets/sample-facts.csv
                      datasets/sample-answers.jsonl datasets/sample-answers-before.jsonl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
  string(REPLACE "../datasets/" "" text "${text}")
  cmake_path(GET file FILENAME name)
  file(WRITE "${starter}/${name}" "${text}")
  # For readers of Chinese, the comment that a file opens with is replaced by one from starter/zh.
  set(comment_file "${CMAKE_CURRENT_SOURCE_DIR}/starter/zh/${name}")
  if(EXISTS "${comment_file}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${comment_file}")
    file(READ "${comment_file}" comment)
    string(REGEX REPLACE "^(#[^\n]*\n)+" "" text "${text}")
    file(WRITE "${starter}-zh/${name}" "${comment}${text}")
  endif()
endforeach()
install(DIRECTORY "${starter}" "${starter}-zh" DESTINATION share/sounding)

# The program writes its own man page, so that the page has every command and option.
set(manual "${PROJECT_BINARY_DIR}/share/man/man1/sounding.1")
add_custom_command(
  OUTPUT "${manual}.gz"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/share/man/man1"
  COMMAND "${CMAKE_COMMAND}" -E env --unset=SOUNDING_PLUGIN_PATH
          "$<TARGET_FILE:sounding>" manual > "${manual}"
  COMMAND gzip -9 --no-name --force "${manual}"
  DEPENDS sounding ${plugins}
  COMMENT "Writing the man page")
add_custom_target(sounding_manual ALL DEPENDS "${manual}.gz")
install(FILES "${manual}.gz" DESTINATION share/man/man1)

install(FILES completion/sounding.bash DESTINATION share/bash-completion/completions
        RENAME sounding)
install(FILES completion/sounding.zsh DESTINATION share/zsh/vendor-completions RENAME _sounding)
install(FILES completion/sounding.fish DESTINATION share/fish/vendor_completions.d)
install(FILES sounding@.service DESTINATION lib/systemd/system)

install(FILES ../../README.md ../../CHANGELOG.md DESTINATION share/doc/sounding)
# With all that the pages link to, which includes the bundled plugins as examples.
install(DIRECTORY ../../configs ../../datasets ../../docs ../../plugins ../../sdk ../../sdk/examples
        DESTINATION share/doc/sounding PATTERN ".*" EXCLUDE PATTERN cmake EXCLUDE
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sounding)
set(CPACK_PACKAGE_CONTACT "The Sounding project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "what AI assistants say about a brand, with the evidence")
set(CPACK_PACKAGE_DESCRIPTION "Sounding asks AI assistants the same questions many times and
measures how a brand appears in the answers. It also follows Weibo's hot
search, and finds demand in Xiaohongshu notes. The plugin SDK is included.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/dist")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Sites refuse a browser with no window, and without a Chinese font the evidence shows boxes.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, xvfb, fonts-noto-cjk | fonts-wqy-microhei | fonts-wqy-zenhei")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "chromium | google-chrome-stable | microsoft-edge-stable")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, make, nlohmann-json3-dev, python3")
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
