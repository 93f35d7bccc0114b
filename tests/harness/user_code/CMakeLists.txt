wrtcheck_tests(user_code_tests swift io spec nlohmann_json::nlohmann_json)
target_compile_definitions(user_code_tests PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>")
add_dependencies(user_code_tests wrtcheck)
