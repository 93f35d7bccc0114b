add_subdirectory(io)
add_subdirectory(batch)
add_subdirectory(findings)
add_subdirectory(targets)
add_subdirectory(gradients)
add_subdirectory(reduce)
add_subdirectory(subjects/text/search)
add_subdirectory(reduce/file)
add_subdirectory(campaign)

add_subdirectory(package)

add_subdirectory(report/export)
add_subdirectory(report)
add_subdirectory(report/pages)
add_subdirectory(commands)

add_executable(wrtcheck main.cpp)
target_link_libraries(wrtcheck PRIVATE cli)
