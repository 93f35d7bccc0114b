add_subdirectory(signature)
add_subdirectory(syntax)
add_subdirectory(spec)
add_subdirectory(program)
