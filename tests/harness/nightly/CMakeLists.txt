wrtcheck_tests(nightly_tests pages report campaign findings coverage io fmt::fmt)
add_dependencies(nightly_tests wrtcheck)
target_compile_definitions(nightly_tests PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>"
                           WRTCHECK_CMAKE="${CMAKE_COMMAND}" WRTCHECK_BUILD_DIR="${PROJECT_BINARY_DIR}")
