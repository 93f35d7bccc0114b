wrtcheck_library(export PUBLIC findings PRIVATE checks swift syntax io fmt::fmt)
