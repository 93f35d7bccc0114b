wrtcheck_library(passes PUBLIC ast PRIVATE grammar syntax)
