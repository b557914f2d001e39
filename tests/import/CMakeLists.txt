amble_add_tests(import amble::import amble::replay draco::draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                meshoptimizer::meshoptimizer)
