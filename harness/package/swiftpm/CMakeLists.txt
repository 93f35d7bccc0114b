wrtcheck_library(swiftpm PUBLIC swift PRIVATE io fmt::fmt nlohmann_json::nlohmann_json)
