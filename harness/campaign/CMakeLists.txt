wrtcheck_library(campaign PUBLIC ast syntax spec swift checks batch findings targets program programs gradients
                 PRIVATE generators evaluator reduce fmt::fmt Threads::Threads)
