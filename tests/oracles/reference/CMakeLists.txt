wrtcheck_tests(reference_tests spec properties reference syntax rapidcheck fmt::fmt nlohmann_json::nlohmann_json)
