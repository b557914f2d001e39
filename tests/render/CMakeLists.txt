amble_add_tests(render amble::render)
