amble_add_tests(audio amble::audio PkgConfig::amble_sndfile)
