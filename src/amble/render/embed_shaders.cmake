# Writes OUTPUT, a source that defines shader_file() over every file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(source "#include <string_view>\nnamespace amble::gpu {\nstd::string_view shader_file(std::string_view name) {\n")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(APPEND source "if (name == \"${name}\") return R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "${source}return {};\n}\n}\n")
