# The import scene's peer is assimp by itself.
find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
target_link_libraries(amble-bench PRIVATE PkgConfig::assimp)
