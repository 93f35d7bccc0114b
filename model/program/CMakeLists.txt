wrtcheck_library(program PRIVATE nlohmann_json::nlohmann_json)
# The lists in code.h have no `{}`, which clang 14 refuses while their element type is incomplete.
target_compile_options(program PUBLIC -Wno-missing-field-initializers)
# It is seldom run, and its templates take long to optimize.
set_source_files_properties(stored.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
add_subdirectory(print)
