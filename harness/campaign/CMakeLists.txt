wrtcheck_library(campaign PUBLIC ast syntax spec swift checks batch findings targets
                 PRIVATE generators reduce fmt::fmt Threads::Threads)
