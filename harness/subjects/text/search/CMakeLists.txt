wrtcheck_library(text_reduction PUBLIC syntax swift PRIVATE ast generators reference)
