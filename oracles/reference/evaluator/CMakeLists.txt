wrtcheck_library(evaluator PUBLIC program)
