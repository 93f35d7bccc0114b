wrtcheck_tests(verdict_tests findings io fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(verdict_tests wrtcheck)
target_compile_definitions(verdict_tests PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>"
                           WRTCHECK_CMAKE="${CMAKE_COMMAND}" WRTCHECK_BUILD_DIR="${PROJECT_BINARY_DIR}")
