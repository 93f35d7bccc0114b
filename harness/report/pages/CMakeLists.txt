wrtcheck_library(pages PUBLIC findings PRIVATE report export program spec syntax swift fmt::fmt
                 pugixml::pugixml)
