wrtcheck_library(findings PUBLIC ast edits syntax swift coverage checks PRIVATE io fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(formats.cpp PROPERTIES COMPILE_OPTIONS -O0)
