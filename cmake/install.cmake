# The component "program" is amble, its demo and its manual; "library" is the layers, their headers and the CMake package.
# Nothing installed knows its prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)

set(amble_layer_uses "")
foreach(layer IN LISTS amble_layers)
    set(targets amble_${layer})
    if(layer STREQUAL render)
        list(APPEND targets amble_glad)
    endif()
    install(TARGETS ${targets} EXPORT amble-${layer} ARCHIVE COMPONENT library LIBRARY COMPONENT library
            RUNTIME COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT amble-${layer} NAMESPACE amble:: DESTINATION ${package_folder} COMPONENT library)

    get_target_property(headers amble_${layer} AMBLE_HEADERS)
    foreach(header IN LISTS headers)
        get_filename_component(folder ${header} DIRECTORY)
        install(FILES src/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder} COMPONENT library)
    endforeach()
    get_target_property(uses amble_${layer} AMBLE_USES)
    string(APPEND amble_layer_uses "set(amble_${layer}_uses \"${uses}\")\n")
endforeach()

configure_file(cmake/amble-config.cmake.in amble-config.cmake @ONLY)
write_basic_package_version_file(amble-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/amble-config.cmake ${PROJECT_BINARY_DIR}/amble-config-version.cmake
              cmake/dependencies.cmake cmake/walks.cmake
        DESTINATION ${package_folder} COMPONENT library)
install(DIRECTORY tools/examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT library)

if(NOT TARGET amble)
    return()
endif()

# The installed program still finds libraries that lie outside the system's folders, as conda's do.
set_target_properties(amble PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS amble EXPORT amble-program RUNTIME COMPONENT program)
install(EXPORT amble-program NAMESPACE amble:: DESTINATION ${package_folder} COMPONENT library)
install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/amble COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
if(NOT WIN32)
    install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program) # Debian's name for it.
endif()

# The program writes these from its own options, so they cannot go out of date.
function(amble_install_generated kind name folder)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    string(REGEX REPLACE "\\.gz$" "" text ${file})
    add_custom_command(OUTPUT ${file} COMMAND amble generate ${kind} --out ${text} DEPENDS amble VERBATIM)
    if(NOT text STREQUAL file)
        add_custom_command(OUTPUT ${file} APPEND COMMAND gzip -9nf ${text})
    endif()
    add_custom_target(amble_${kind}_file ALL DEPENDS ${file})
    install(FILES ${file} DESTINATION ${folder} COMPONENT program)
endfunction()

if(NOT WIN32 AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
    amble_install_generated(man amble.1.gz ${CMAKE_INSTALL_MANDIR}/man1)
    amble_install_generated(bash amble ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    amble_install_generated(zsh _amble ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    amble_install_generated(fish amble.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
