if(TARGET amble_page)
    amble_add_tests(page amble_page amble::import)
endif()
