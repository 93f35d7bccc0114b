wrtcheck_library(signature_rewrites PUBLIC ast edits PRIVATE grammar signature_edits syntax)
