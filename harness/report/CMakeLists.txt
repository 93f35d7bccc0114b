wrtcheck_library(report PUBLIC ast coverage findings spec PRIVATE export program checks swift syntax fmt::fmt)
