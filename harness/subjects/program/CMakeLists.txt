wrtcheck_library(program_subject PUBLIC program programs program_print syntax swift coverage checks compiler engine
                 PRIVATE edits evaluator program_edits program_rewrites signature_subject fmt::fmt)
