wrtcheck_library(choices)
