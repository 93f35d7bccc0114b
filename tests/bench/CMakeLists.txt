add_executable(wrtcheck-bench-gradcheck EXCLUDE_FROM_ALL gradcheck.cpp)
target_link_libraries(wrtcheck-bench-gradcheck PRIVATE gradcheck gradcheck_report program_subject
                      programs evaluator findings fmt::fmt)
target_compile_definitions(wrtcheck-bench-gradcheck PRIVATE WRTCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(wrtcheck-bench-gradcheck PRIVATE -O0)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(wrtcheck-bench EXCLUDE_FROM_ALL main.cpp campaign.cpp demangler.cpp
                 reduction.cpp)
  target_link_libraries(wrtcheck-bench PRIVATE targets generators program_subject programs evaluator
                        findings mangling text_reduction io
                        fmt::fmt nlohmann_json::nlohmann_json benchmark::benchmark)
  add_dependencies(wrtcheck-bench wrtcheck)
  target_compile_definitions(wrtcheck-bench PRIVATE WRTCHECK_PROGRAM="$<TARGET_FILE:wrtcheck>"
                             WRTCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
else()
  message(STATUS "Google Benchmark was not found, so there is no target wrtcheck-bench")
endif()
