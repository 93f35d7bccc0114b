wrtcheck_library(campaign PUBLIC ast checks swift findings engine programs signature_subject
                 PRIVATE spec generators targets program program_subject fmt::fmt Threads::Threads)
