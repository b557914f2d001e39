find_package(nlohmann_json REQUIRED)
find_path(AMBLE_UTFCPP utf8cpp/utf8.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)

amble_add_layer(support
    PUBLIC_HEADERS error.hpp json.hpp load_error.hpp)
target_include_directories(amble_support SYSTEM PRIVATE ${AMBLE_UTFCPP})
if(CMAKE_CROSSCOMPILING)
    target_link_libraries(amble_support PUBLIC fmt::fmt-header-only Threads::Threads)
else()
    target_link_libraries(amble_support PUBLIC fmt::fmt Threads::Threads)
endif()
target_link_libraries(amble_support PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
