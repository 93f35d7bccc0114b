wrtcheck_library(checks PUBLIC ast swift PRIVATE syntax reference fmt::fmt)
