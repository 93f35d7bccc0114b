wrtcheck_library(gradcheck_known PUBLIC gradcheck targets PRIVATE lift)
