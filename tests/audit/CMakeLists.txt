if(TARGET amble)
    amble_add_tests(audit amble::audit amble::import)
endif()
