amble_add_tests(app amble::app amble::import PkgConfig::amble_stb)
add_dependencies(test_app coins)
target_compile_definitions(test_app PRIVATE AMBLE_EXAMPLE_GAME="$<TARGET_FILE:coins>")
