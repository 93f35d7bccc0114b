add_subdirectory(swiftpm)
add_subdirectory(explain)
