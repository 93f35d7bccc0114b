add_subdirectory(swift)
add_subdirectory(reference)
