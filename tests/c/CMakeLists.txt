amble_add_tests(c amble::c)
