wrtcheck_library(io PUBLIC syntax fmt::fmt PRIVATE swift pugixml::pugixml)
