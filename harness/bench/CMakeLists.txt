find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(wrtcheck-bench EXCLUDE_FROM_ALL main.cpp demangler.cpp)
  target_link_libraries(wrtcheck-bench PRIVATE targets generators mangling fmt::fmt
                        benchmark::benchmark)
else()
  message(STATUS "Google Benchmark was not found, so there is no target wrtcheck-bench")
endif()
