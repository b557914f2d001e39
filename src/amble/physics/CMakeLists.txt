amble_add_layer(physics USES geometry
    PUBLIC_HEADERS bodies/definitions.hpp bodies/joint_definition.hpp
                   mover/eye.hpp mover/mover.hpp mover/mover_settings.hpp mover/mover_state.hpp mover/obstacles.hpp)
set_source_files_properties(bodies/kernels/eight_wide.cpp PROPERTIES COMPILE_DEFINITIONS AMBLE_EIGHT_WIDE)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    # Otherwise a struct of vectors is copied in halves, and reading one back whole stalls the processor.
    set_source_files_properties(bodies/kernels/eight_wide.cpp PROPERTIES COMPILE_OPTIONS "-mmove-max=256;-mstore-max=256")
endif()
