add_subdirectory(preload)
wrtcheck_library(coverage PUBLIC swift PRIVATE preload fmt::fmt PkgConfig::CAPSTONE PkgConfig::ELF)

# The program carries the library inside it, so that a copy of the program works anywhere.
set(preloaded ${CMAKE_CURRENT_BINARY_DIR}/preload/libbreakpoints.so)
add_dependencies(coverage breakpoints)
set_source_files_properties(coverage_probe.cpp PROPERTIES OBJECT_DEPENDS ${preloaded}
                            COMPILE_DEFINITIONS WRTCHECK_PRELOADED="${preloaded}")
