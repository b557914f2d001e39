# cmake -DNM=... -DOBJCOPY=... -DLIBRARY=FILE.a -P this
# Adds ".amble" to the name of each inline function and template instance that the library defines.
execute_process(COMMAND ${NM} --defined-only --extern-only ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " W _Z[A-Za-z0-9_]+\n" names "${symbols}")
if(NOT names)
    message(FATAL_ERROR "${NM} shows no inline function in ${LIBRARY}, so a game's compiler flags could change its results")
endif()
list(REMOVE_DUPLICATES names)
# Skip constructors, destructors and thunks: each is in a COMDAT group that is named after another symbol.
list(FILTER names EXCLUDE REGEX "[CD]I?[0-2][A-Z]| _ZT")
list(TRANSFORM names REPLACE " W (.*)\n" "\\1 \\1.amble\n")
string(JOIN "" renames ${names})
file(WRITE ${LIBRARY}.renames "${renames}")
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${LIBRARY}.renames ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
