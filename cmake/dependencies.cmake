# The external libraries of each layer. The build and the installed package both use this list.

# amble_find_dependencies(LAYER REQUIRED|QUIET) adds the names of those that it does not find to `amble_missing`.
function(amble_find_dependencies layer mode)
    set(packages_support Threads fmt)
    set(packages_geometry glm)
    set(packages_import meshoptimizer draco) # Debian 13's draco.pc has wrong paths.
    set(modules_import assimp stb libwebp)
    set(modules_render egl stb)
    set(modules_audio openal sndfile)
    set(packages_app glfw3)
    set(modules_app imgui)

    foreach(package IN LISTS packages_${layer})
        find_package(${package} ${mode})
        if(NOT ${package}_FOUND)
            list(APPEND amble_missing ${package})
        endif()
    endforeach()
    foreach(module IN LISTS modules_${layer})
        find_package(PkgConfig ${mode})
        if(PKG_CONFIG_FOUND)
            # The prefix keeps these apart from what a project that uses amble looks for itself.
            pkg_check_modules(amble_${module} ${mode} IMPORTED_TARGET ${module})
        endif()
        if(NOT TARGET PkgConfig::amble_${module})
            list(APPEND amble_missing ${module})
        elseif(EXISTS "${amble_${module}_LIBDIR}/libstdc++.so.6" AND NOT amble_${module}_LIBDIR MATCHES "^/(usr/)?lib")
            # A library from conda needs the newer C++ runtime that lies beside it.
            target_link_libraries(PkgConfig::amble_${module} INTERFACE ${amble_${module}_LIBDIR}/libstdc++.so.6)
        endif()
    endforeach()
    set(amble_missing "${amble_missing}" PARENT_SCOPE)
endfunction()
