# It runs inside the compiler, which has no sanitizer's runtime.
add_library(breakpoints MODULE breakpoints.cpp)
set_target_properties(breakpoints PROPERTIES UNITY_BUILD OFF)
target_include_directories(breakpoints PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(breakpoints PRIVATE -fno-sanitize=all -fno-exceptions)
target_link_options(breakpoints PRIVATE -fno-sanitize=all LINKER:--as-needed)
add_library(preload INTERFACE)
set_target_properties(preload PROPERTIES WRTCHECK_FOLDER oracles/swift/coverage/preload)
