add_subdirectory(swiftpm)
add_subdirectory(explain)
add_subdirectory(lift)
add_subdirectory(gradcheck)
