wrtcheck_library(syntax PUBLIC ast PRIVATE fmt::fmt utfcpp)
