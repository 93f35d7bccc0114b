wrtcheck_library(gradcheck_numerics PUBLIC gradcheck_source gradcheck_driver swift PRIVATE fmt::fmt)
