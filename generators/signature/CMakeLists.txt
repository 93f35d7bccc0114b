add_subdirectory(grammar)
add_subdirectory(edits)
add_subdirectory(rewrites)
wrtcheck_library(generators PUBLIC ast choices edits grammar PRIVATE signature_edits syntax)
