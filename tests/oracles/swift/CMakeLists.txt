wrtcheck_tests(swift_tests swift Threads::Threads)
