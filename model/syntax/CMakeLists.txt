wrtcheck_library(syntax PUBLIC ast)
