wrtcheck_tests(gradient_tests campaign targets fmt::fmt)
