wrtcheck_library(properties PUBLIC ast grammar PRIVATE syntax generators rapidcheck)
