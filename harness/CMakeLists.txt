add_subdirectory(io)
add_subdirectory(findings)
add_subdirectory(engine)
add_subdirectory(subjects)
add_subdirectory(campaign)

add_subdirectory(package)

add_subdirectory(report/export)
add_subdirectory(report)
add_subdirectory(report/pages)
add_subdirectory(commands)

add_executable(wrtcheck main.cpp)
target_link_libraries(wrtcheck PRIVATE cli)
