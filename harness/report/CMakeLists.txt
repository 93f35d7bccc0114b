wrtcheck_library(report PUBLIC ast findings PRIVATE checks spec swift fmt::fmt)
