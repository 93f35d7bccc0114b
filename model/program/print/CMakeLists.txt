wrtcheck_library(program_print PUBLIC program PRIVATE fmt::fmt)
