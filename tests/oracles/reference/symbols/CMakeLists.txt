wrtcheck_tests(symbols_tests symbols swift nlohmann_json::nlohmann_json)
