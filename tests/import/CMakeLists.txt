find_package(PkgConfig REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(encoders REQUIRED IMPORTED_TARGET draco libwebp stb)

amble_add_tests(import amble::import PkgConfig::encoders meshoptimizer::meshoptimizer)
add_dependencies(test_import amble)
target_compile_definitions(test_import PRIVATE AMBLE_PROGRAM="$<TARGET_FILE:amble>")
