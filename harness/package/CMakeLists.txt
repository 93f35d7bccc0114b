add_subdirectory(explain)
