find_package(PkgConfig REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

amble_add_layer(import USES model support)
target_link_libraries(amble_import
    PRIVATE PkgConfig::assimp PkgConfig::draco PkgConfig::stb PkgConfig::webp meshoptimizer::meshoptimizer)
