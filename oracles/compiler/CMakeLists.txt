wrtcheck_library(compiler PUBLIC ast syntax swift checks PRIVATE fmt::fmt)
