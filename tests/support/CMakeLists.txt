amble_add_tests(support amble::support)
