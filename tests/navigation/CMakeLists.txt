amble_add_tests(navigation amble::replay)
