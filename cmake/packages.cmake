# `cpack` in the build folder makes a tarball of everything, and two Debian packages: amble and libamble-dev.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The amble authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER amble-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME amble)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "A first-person sandbox that also replays recorded walks, and searches levels for holes.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libamble-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Static libraries, headers and a CMake package, to build games on amble.")
set(depends libglm-dev libfmt-dev libcsv-dev)
if(TARGET amble)
    list(APPEND depends "amble (= ${PROJECT_VERSION})" pkg-config libassimp-dev libdraco-dev libmeshoptimizer-dev libstb-dev libwebp-dev
         libtiff-dev)
endif()
if(TARGET amble_app)
    list(APPEND depends libegl-dev libglfw3-dev libimgui-dev libopenal-dev libsndfile1-dev)
    # These are loaded at run time, so dpkg-shlibdeps cannot detect them.
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libgl1, libegl-mesa0 | libegl-vendor, libgl1-mesa-dri, libxi6, libxrandr2")
endif()
list(JOIN depends ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

include(CPack)
