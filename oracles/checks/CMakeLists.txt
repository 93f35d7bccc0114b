wrtcheck_library(checks PUBLIC ast swift PRIVATE syntax reference symbols mangling metadata fmt::fmt)
