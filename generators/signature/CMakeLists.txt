add_subdirectory(grammar)
add_subdirectory(edits)
wrtcheck_library(generators PUBLIC ast choices edits grammar PRIVATE signature_edits syntax)
