amble_add_tests(import amble::import PkgConfig::amble_draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                meshoptimizer::meshoptimizer)
