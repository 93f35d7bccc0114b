wrtcheck_library(campaign PUBLIC ast checks swift coverage findings engine programs program_subject signature_subject
                 PRIVATE spec generators targets choices program program_mutation fmt::fmt Threads::Threads)
