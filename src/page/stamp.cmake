# cmake -DROOT=... -DVERSION=... -DOUTPUT=FILE -P this
# Writes the version and a hash of the engine's sources, as a string of C++. The file changes only if the hash does.
file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/src/amble/*.?pp ${ROOT}/src/page/*.?pp ${ROOT}/shaders/*)
set(hashes "")
foreach(source IN LISTS sources)
    file(SHA1 ${ROOT}/${source} hash)
    string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash ${hashes})
string(SUBSTRING ${hash} 0 8 hash)
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "\"amble ${VERSION} (${hash})\"\n")
