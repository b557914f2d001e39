amble_add_tests(app amble::app amble::import PkgConfig::amble_stb)
