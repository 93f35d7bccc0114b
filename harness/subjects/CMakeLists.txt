add_subdirectory(signature)
add_subdirectory(program)
wrtcheck_library(targets PUBLIC program swift compiler engine signature_subject program_subject
                 PRIVATE fmt::fmt)
add_subdirectory(text/search)
add_subdirectory(text)
