amble_add_tests(world amble::world)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    # One test counts allocations with its own operator new, which ThreadSanitizer also defines.
    target_link_options(test_world PRIVATE -Wl,--allow-multiple-definition)
endif()
