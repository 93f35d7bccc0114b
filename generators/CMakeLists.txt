add_subdirectory(grammar)
wrtcheck_library(generators PUBLIC ast grammar PRIVATE spec)
