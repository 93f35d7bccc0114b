wrtcheck_library(reduce PUBLIC batch targets PRIVATE syntax swift generators)
add_subdirectory(text)
add_subdirectory(file)
