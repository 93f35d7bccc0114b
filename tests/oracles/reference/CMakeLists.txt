wrtcheck_tests(reference_tests spec properties reference syntax rapidcheck nlohmann_json::nlohmann_json)
