wrtcheck_tests(explain_tests explain io fmt::fmt nlohmann_json::nlohmann_json)
