add_subdirectory(metadata)
add_subdirectory(symbols)
wrtcheck_library(reference PUBLIC ast)
add_subdirectory(mangling)
