wrtcheck_tests(syntax_tests syntax nlohmann_json::nlohmann_json)
