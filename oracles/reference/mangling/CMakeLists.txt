wrtcheck_library(mangling PUBLIC ast reference symbols)
