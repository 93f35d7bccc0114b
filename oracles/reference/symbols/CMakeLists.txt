wrtcheck_library(symbols PRIVATE utfcpp)
# The demangler is measured against an optimized one.
target_compile_options(symbols PRIVATE $<$<CONFIG:Release>:-O2>)
