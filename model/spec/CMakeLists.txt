wrtcheck_library(spec PUBLIC ast PRIVATE syntax PkgConfig::Z3 fmt::fmt)
