wrtcheck_tests(mangling_tests mangling syntax swift properties nlohmann_json::nlohmann_json)
