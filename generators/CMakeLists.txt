add_subdirectory(grammar)
add_subdirectory(passes)
wrtcheck_library(generators PUBLIC ast grammar PRIVATE passes syntax)
add_subdirectory(properties)
