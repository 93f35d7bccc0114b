wrtcheck_library(lift PUBLIC program syntax PRIVATE evaluator)
