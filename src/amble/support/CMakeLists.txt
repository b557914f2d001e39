find_package(nlohmann_json REQUIRED)

amble_add_layer(support
    PUBLIC_HEADERS error.hpp json.hpp load_error.hpp)
if(CMAKE_CROSSCOMPILING)
    target_link_libraries(amble_support PUBLIC fmt::fmt-header-only Threads::Threads)
else()
    target_link_libraries(amble_support PUBLIC fmt::fmt Threads::Threads)
endif()
target_link_libraries(amble_support PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
