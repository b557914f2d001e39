if(WIN32)
    return() # It measures with fork() and getrusage().
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET amble_render)
    list(FILTER sources EXCLUDE REGEX "/render[^/]*\\.cpp$")
endif()
add_executable(amble-bench ${sources})
amble_configure(amble-bench)
target_include_directories(amble-bench PRIVATE ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(amble-bench PRIVATE amble::import amble::audit $<TARGET_NAME_IF_EXISTS:amble_render>)
set_target_properties(amble-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each subject's peers and extra libraries.
file(GLOB subjects CONFIGURE_DEPENDS *.cmake)
foreach(subject IN LISTS subjects)
    include(${subject})
endforeach()
