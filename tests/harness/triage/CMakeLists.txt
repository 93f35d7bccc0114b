wrtcheck_tests(triage_tests text_reduction export findings io fmt::fmt)
add_dependencies(triage_tests wrtcheck)
target_compile_definitions(triage_tests PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>")
