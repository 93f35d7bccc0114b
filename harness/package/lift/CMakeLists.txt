wrtcheck_library(lift PUBLIC program syntax targets PRIVATE evaluator)
