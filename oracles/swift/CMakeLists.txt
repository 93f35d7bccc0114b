wrtcheck_library(swift PUBLIC ast syntax PRIVATE fmt::fmt Threads::Threads)
add_subdirectory(coverage)
