wrtcheck_library(targets PUBLIC ast syntax spec swift checks batch findings PRIVATE program reference fmt::fmt)
