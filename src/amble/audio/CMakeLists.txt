amble_add_layer(audio USES world)
target_link_libraries(amble_audio PRIVATE PkgConfig::amble_openal PkgConfig::amble_sndfile)
