amble_add_tests(physics amble::physics)
