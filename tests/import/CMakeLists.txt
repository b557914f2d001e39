amble_add_tests(import amble::import amble::replay draco::draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                PkgConfig::amble_libtiff-4 meshoptimizer::meshoptimizer)
