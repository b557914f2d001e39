amble_add_tests(world amble::world)
