wrtcheck_tests(fuzz_tests fuzz io)
