amble_add_layer(geometry
    PUBLIC_HEADERS angles.hpp bounds.hpp collision_mesh.hpp frustum.hpp kernel.hpp random.hpp transform.hpp triangle.hpp
                   vector.hpp facets/facet.hpp shapes/collision.hpp shapes/shape.hpp)
target_link_libraries(amble_geometry PUBLIC glm::glm)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(facets/pack_kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
