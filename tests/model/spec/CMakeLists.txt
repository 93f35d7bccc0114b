wrtcheck_tests(spec_tests spec syntax io fmt::fmt)
