amble_add_tests(replay amble::replay)
