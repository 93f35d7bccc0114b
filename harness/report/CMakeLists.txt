wrtcheck_library(report PUBLIC ast findings spec PRIVATE export program checks swift syntax fmt::fmt)
