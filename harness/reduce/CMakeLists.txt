wrtcheck_library(reduce PUBLIC batch targets PRIVATE syntax swift generators)
