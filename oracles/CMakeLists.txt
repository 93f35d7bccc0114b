add_subdirectory(swift)
add_subdirectory(reference)
add_subdirectory(checks)
add_subdirectory(compiler)
