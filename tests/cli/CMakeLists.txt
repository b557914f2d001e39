if(TARGET amble)
    amble_add_tests(cli amble::support amble::geometry draco::draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                    meshoptimizer::meshoptimizer)
endif()
