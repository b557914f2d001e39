if(TARGET amble AND NOT WIN32) # Debian has no Blender for Windows.
    foreach(suite IN ITEMS Export Physics Tasks)
        add_test(NAME blender.${suite}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:amble> ${PROJECT_BINARY_DIR}/amble-blender.zip ${suite})
        set_tests_properties(blender.${suite} PROPERTIES TIMEOUT 300)
    endforeach()
endif()
