wrtcheck_library(pages PUBLIC findings PRIVATE report io program spec syntax swift fmt::fmt)
