find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

amble_add_tests(app amble::app amble::import PkgConfig::stb)
add_dependencies(test_app amble)
target_compile_definitions(test_app PRIVATE AMBLE_PROGRAM="$<TARGET_FILE:amble>")
