amble_add_tests(model amble::model)
