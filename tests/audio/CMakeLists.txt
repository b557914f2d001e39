find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

amble_add_tests(audio amble::audio PkgConfig::sndfile)
