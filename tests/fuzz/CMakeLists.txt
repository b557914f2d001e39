if(TARGET amble_fuzz_subjects)
    amble_add_tests(fuzz amble_fuzz_subjects amble::support)
endif()
