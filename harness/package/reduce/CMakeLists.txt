wrtcheck_library(package_reduction PUBLIC syntax swift swiftpm file_reduction
                 PRIVATE io text_reduction fmt::fmt)
