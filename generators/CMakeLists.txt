wrtcheck_library(generators PUBLIC ast PRIVATE spec fmt::fmt)
