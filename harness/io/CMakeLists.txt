wrtcheck_library(io PUBLIC syntax PRIVATE fmt::fmt)
