wrtcheck_library(report PUBLIC ast coverage findings spec PRIVATE io program checks swift syntax fmt::fmt)
