wrtcheck_library(ast PRIVATE fmt::fmt)
