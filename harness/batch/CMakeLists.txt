wrtcheck_library(batch PUBLIC ast syntax swift checks PRIVATE fmt::fmt)
