wrtcheck_tests(swift_tests program swift Threads::Threads)

add_executable(sanitized_compiler sanitized/compiler.cpp)
set_target_properties(sanitized_compiler PROPERTIES UNITY_BUILD OFF)
set(sanitize -fno-sanitize=all -fsanitize=address)
target_compile_options(sanitized_compiler PRIVATE -O0 -g ${sanitize})
target_link_options(sanitized_compiler PRIVATE ${sanitize})
add_dependencies(swift_tests sanitized_compiler)
target_compile_definitions(swift_tests PRIVATE SANITIZED_COMPILER="$<TARGET_FILE:sanitized_compiler>")
