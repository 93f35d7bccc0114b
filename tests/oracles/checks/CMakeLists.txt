wrtcheck_tests(checks_tests checks spec syntax)
