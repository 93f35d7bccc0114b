wrtcheck_library(file_reduction PUBLIC swift checks syntax batch
                 PRIVATE text_reduction targets io fmt::fmt)
