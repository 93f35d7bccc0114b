add_subdirectory(source)
add_subdirectory(driver)
add_subdirectory(numerics)

wrtcheck_library(gradcheck PUBLIC gradcheck_source gradcheck_driver gradcheck_numerics swiftpm swift
                 syntax PRIVATE io fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

add_subdirectory(report)
add_subdirectory(known)
