wrtcheck_tests(harness_tests explain generators campaign targets program_rewrites signature_rewrites io syntax fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(harness_tests wrtcheck)
target_compile_definitions(harness_tests PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>")
