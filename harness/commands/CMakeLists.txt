wrtcheck_library(cli PRIVATE ast symbols syntax spec generators swift coverage checks compiler io findings engine targets
                 signature_subject program_subject edits campaign program programs
                 report pages file_reduction package_reduction text_reduction export
                 explain modules swiftpm gradcheck gradcheck_known gradcheck_report reference mangling CLI11::CLI11 fmt::fmt
                 nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WRTCHECK_VERSION="${PROJECT_VERSION}"
  # CLI11 runs once, and optimizing it would double the time that it takes to compile.
  COMPILE_OPTIONS -O0)
