wrtcheck_tests(metadata_tests metadata syntax rapidcheck)
