wrtcheck_library(report PUBLIC ast findings PRIVATE program checks spec swift fmt::fmt)
