wrtcheck_library(program PRIVATE nlohmann_json::nlohmann_json)
# It is seldom run, and its templates take long to optimize.
set_source_files_properties(stored.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
add_subdirectory(print)
