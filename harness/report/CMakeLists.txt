wrtcheck_library(report PUBLIC ast findings PRIVATE export program checks spec swift fmt::fmt)
