wrtcheck_library(program_subject PUBLIC program program_print syntax swift checks compiler engine
                 PRIVATE edits evaluator program_edits program_rewrites signature_subject fmt::fmt)
