amble_add_tests(import amble::import amble::replay PkgConfig::amble_draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                meshoptimizer::meshoptimizer)
