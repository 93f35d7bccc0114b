wrtcheck_library(mangling PUBLIC ast reference symbols PRIVATE fmt::fmt PkgConfig::MD utfcpp)
