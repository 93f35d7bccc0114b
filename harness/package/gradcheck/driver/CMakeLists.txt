set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layout.swift runtime.swift)
file(READ layout.swift layout)
file(READ runtime.swift runtime)
file(CONFIGURE OUTPUT runtime.inc CONTENT "R\"swift(@layout@@runtime@)swift\"\n" @ONLY)

wrtcheck_library(gradcheck_driver PUBLIC gradcheck_source swift swiftpm PRIVATE syntax io fmt::fmt)
target_include_directories(gradcheck_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
