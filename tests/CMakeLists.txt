find_package(GTest REQUIRED)
include(GoogleTest)

if(WIN32)
    add_library(amble_test_process STATIC testing/windows/process.cpp)
    amble_set_flags(amble_test_process)
    target_include_directories(amble_test_process PRIVATE .)
    target_link_libraries(amble_test_process PRIVATE amble::support)
endif()

# Makes the program test_NAME of every source below the current folder, and registers its tests as NAME.Suite.Test.
function(amble_add_tests name)
    amble_find_sources(sources)
    add_executable(test_${name} ${sources})
    amble_configure(test_${name})
    # Tests spend their time in the libraries, and GoogleTest's macros are slow to optimise.
    target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${ARGN} $<TARGET_NAME_IF_EXISTS:amble_test_process> GTest::gtest_main)
    if(name MATCHES "^(app|audit|cli|page)$")
        add_dependencies(test_${name} amble)
        target_compile_definitions(test_${name} PRIVATE AMBLE_PROGRAM="$<TARGET_FILE:amble>")
    endif()
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(WIN32 AND name STREQUAL app)
        set(exclusive RUN_SERIAL ON) # The windows share one desktop, and so one keyboard.
    endif()
    gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 300 ${exclusive})
endfunction()

foreach(layer IN LISTS amble_layers ITEMS blender cli fuzz page released walks)
    add_subdirectory(${layer})
endforeach()
