amble_add_layer(import USES model support
    PUBLIC_HEADERS import.hpp)
target_link_libraries(amble_import PRIVATE PkgConfig::amble_assimp draco::draco PkgConfig::amble_stb
                      PkgConfig::amble_libwebp PkgConfig::amble_libtiff-4 meshoptimizer::meshoptimizer)
