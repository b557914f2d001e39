# What only a build for Windows needs.

# The importers recurse as deeply as a file nests, so every thread gets the 8 MiB of stack that it has on Linux.
set(amble_stack LINKER:--stack,8388608)
add_link_options(${amble_stack}) # For the tools and the tests, which are added later.

if(TARGET amble)
    enable_language(RC)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/windows/amble.rc.in amble.rc @ONLY)
    target_sources(amble PRIVATE ${PROJECT_BINARY_DIR}/amble.rc)
    target_link_options(amble PRIVATE ${amble_stack})
endif()

# The C library by itself, for the zip. The other layers would be of no use without the libraries that they link.
if(AMBLE_INSTALL)
    install(TARGETS amble_c RUNTIME DESTINATION c COMPONENT c EXCLUDE_FROM_ALL
                            ARCHIVE DESTINATION c COMPONENT c EXCLUDE_FROM_ALL)
    install(FILES src/amble/amble.h DESTINATION c/amble COMPONENT c EXCLUDE_FROM_ALL)
    install(FILES tools/examples/lift.c tools/examples/dash.py DESTINATION c COMPONENT c EXCLUDE_FROM_ALL)
endif()
