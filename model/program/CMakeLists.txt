wrtcheck_library(program)
add_subdirectory(print)
