wrtcheck_library(compiler PUBLIC ast syntax swift coverage checks PRIVATE fmt::fmt)
