wrtcheck_library(metadata PUBLIC ast PRIVATE fmt::fmt)
