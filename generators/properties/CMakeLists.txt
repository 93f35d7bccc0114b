wrtcheck_library(properties PUBLIC ast choices grammar PRIVATE syntax generators rapidcheck)
