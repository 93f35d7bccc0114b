wrtcheck_library(grammar PUBLIC ast choices)
