wrtcheck_library(proofs PUBLIC ast spec PRIVATE syntax fmt::fmt)
