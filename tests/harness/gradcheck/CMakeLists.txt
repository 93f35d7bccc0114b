wrtcheck_tests(gradcheck_tests gradcheck gradcheck_report io fmt::fmt nlohmann_json::nlohmann_json)
