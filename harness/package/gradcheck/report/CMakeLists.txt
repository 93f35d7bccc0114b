find_package(pugixml REQUIRED)
wrtcheck_library(gradcheck_report PUBLIC gradcheck PRIVATE syntax fmt::fmt nlohmann_json::nlohmann_json
                 pugixml::pugixml)
