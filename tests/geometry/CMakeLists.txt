amble_add_tests(geometry amble::geometry)
