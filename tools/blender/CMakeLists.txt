# The Blender add-on, as a zip that Blender can install. The level schema goes into it, and its panels are made of that.
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS amble_blender/*.py)
foreach(source IN LISTS sources)
    configure_file(${source} ${source} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/docs/level.schema.json amble_blender/level.schema.json COPYONLY)
list(APPEND sources amble_blender/level.schema.json)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE copies)

set(zip ${PROJECT_BINARY_DIR}/amble-blender.zip)
add_custom_command(OUTPUT ${zip} COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ${sources}
                   DEPENDS ${copies} VERBATIM)
add_custom_target(amble_blender ALL DEPENDS ${zip})
if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(amble amble_blender) # So that tools/run, which builds only the program, leaves it too.
endif()
if(AMBLE_INSTALL)
    install(FILES ${zip} DESTINATION ${CMAKE_INSTALL_DATADIR}/amble COMPONENT program)
endif()
