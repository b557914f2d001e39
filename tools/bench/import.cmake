# The import scene's peer is assimp by itself.
target_link_libraries(amble-bench PRIVATE PkgConfig::amble_assimp)
