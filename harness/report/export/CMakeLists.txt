wrtcheck_library(export PUBLIC findings PRIVATE compiler checks swift syntax io fmt::fmt)
