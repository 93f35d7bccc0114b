wrtcheck_library(file_reduction PUBLIC swift checks syntax engine
                 PRIVATE text_reduction targets signature_subject io fmt::fmt)
