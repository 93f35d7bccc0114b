wrtcheck_library(checks PUBLIC ast spec swift PRIVATE syntax reference symbols mangling metadata fmt::fmt)
