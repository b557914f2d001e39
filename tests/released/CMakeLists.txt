if(TARGET amble)
    add_executable(released_program main.cpp)
    amble_set_flags(released_program)
    target_link_libraries(released_program PRIVATE amble::audit amble::import)
    add_test(NAME released.ProgramStillBuildsAndBehaves
             COMMAND released_program ${PROJECT_SOURCE_DIR}/tests/walks/released/yard.level.json recorded.walk)
endif()
