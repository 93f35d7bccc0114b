cmake_minimum_required(VERSION 3.25)
project(wrtcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds bugs in Swift's differentiable programming")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(CAPSTONE REQUIRED IMPORTED_TARGET capstone)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(rapidcheck REQUIRED)
# The name of its own target differs between its versions.
find_path(UTFCPP_FOLDER utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(utfcpp INTERFACE IMPORTED)
target_include_directories(utfcpp INTERFACE ${UTFCPP_FOLDER})

include(libraries.cmake)

add_subdirectory(model)
add_subdirectory(generators)
add_subdirectory(oracles)
add_subdirectory(harness)

# The program looks for the known list relative to itself.
install(TARGETS wrtcheck DESTINATION bin)
install(DIRECTORY corpus/findings DESTINATION share/wrtcheck)
install(PROGRAMS harness/slurm/wrtcheck-slurm DESTINATION bin)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/wrtcheck)
install(DIRECTORY docs DESTINATION share/doc/wrtcheck)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wrtcheck project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS swiftlang)
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)  # A package needs no tests built.
include(CPack)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
