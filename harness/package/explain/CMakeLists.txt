wrtcheck_library(explain PUBLIC ast syntax spec modules swift
                 PRIVATE io reference fmt::fmt nlohmann_json::nlohmann_json)
