if(TARGET amble)
    amble_add_tests(cli amble::support draco::draco PkgConfig::amble_libwebp PkgConfig::amble_stb
                    meshoptimizer::meshoptimizer)
endif()
