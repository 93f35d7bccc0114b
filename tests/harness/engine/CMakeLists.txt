wrtcheck_tests(engine_tests campaign)
