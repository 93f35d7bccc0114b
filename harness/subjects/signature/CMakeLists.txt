wrtcheck_library(signature_subject PUBLIC ast syntax spec checks compiler swift engine
                 PRIVATE edits generators signature_rewrites reference fmt::fmt)
