wrtcheck_library(gradcheck_source PUBLIC syntax PRIVATE fmt::fmt)
