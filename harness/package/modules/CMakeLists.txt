wrtcheck_library(modules PUBLIC ast syntax swift PRIVATE io swiftpm fmt::fmt)
