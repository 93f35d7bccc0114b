wrtcheck_library(reference PUBLIC ast PRIVATE fmt::fmt)
