wrtcheck_library(gradients PUBLIC program program_print syntax swift checks batch findings targets
                 PRIVATE evaluator program_edits fmt::fmt)
