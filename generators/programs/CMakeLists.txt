wrtcheck_library(programs PUBLIC program grammar)
