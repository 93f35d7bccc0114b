wrtcheck_library(gradcheck_report PUBLIC gradcheck PRIVATE io fmt::fmt nlohmann_json::nlohmann_json)
