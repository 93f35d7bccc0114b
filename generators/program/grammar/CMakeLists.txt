wrtcheck_library(programs PUBLIC program choices)
