add_subdirectory(ast)
add_subdirectory(syntax)
add_subdirectory(spec)
add_subdirectory(program)
