wrtcheck_tests(generators_tests generators properties spec syntax reference)
