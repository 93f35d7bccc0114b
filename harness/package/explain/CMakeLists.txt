wrtcheck_library(explain PUBLIC ast syntax spec PRIVATE io reference fmt::fmt nlohmann_json::nlohmann_json)
