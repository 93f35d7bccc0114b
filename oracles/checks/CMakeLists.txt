wrtcheck_library(checks PUBLIC ast swift PRIVATE syntax reference symbols mangling fmt::fmt)
