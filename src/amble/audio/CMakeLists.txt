find_package(OpenAL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

amble_add_layer(audio USES world)
target_include_directories(amble_audio SYSTEM PRIVATE ${OPENAL_INCLUDE_DIR})
target_link_libraries(amble_audio PRIVATE ${OPENAL_LIBRARY} PkgConfig::sndfile)
