wrtcheck_library(signature_edits PUBLIC ast edits PRIVATE grammar syntax)
