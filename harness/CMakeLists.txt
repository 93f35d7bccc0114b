add_subdirectory(io)
add_subdirectory(batch)
add_subdirectory(explain)
add_subdirectory(proofs)
add_subdirectory(cli)

add_executable(wrtcheck main.cpp)
target_link_libraries(wrtcheck PRIVATE cli)
