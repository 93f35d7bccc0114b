wrtcheck_library(program_edits PUBLIC program edits PRIVATE program_print)
