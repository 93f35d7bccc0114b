wrtcheck_library(reference PUBLIC ast)
