wrtcheck_library(fuzz PRIVATE ast syntax spec generators reference mangling symbols swift choices
                 edits program program_print programs program_edits program_rewrites evaluator fmt::fmt)

# The preset `fuzz` sets this, and instruments every library.
if(WRTCHECK_LIBFUZZER)
  foreach(target rules mangling demangler parser readers programs)
    add_executable(fuzz-${target} driver/main.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE WRTCHECK_FUZZ_TARGET="${target}")
    target_link_libraries(fuzz-${target} PRIVATE fuzz -fsanitize=fuzzer)
  endforeach()
endif()
