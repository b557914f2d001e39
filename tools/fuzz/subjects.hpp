#pragma once
#include <string_view>

// Each gives arbitrary bytes to one of our parsers, and uses what comes out. A refusal is a right answer. One that does
// not name the file, any other exception, or a result that breaks its own promises throws std::logic_error.
namespace amble::fuzzing {
void try_walk(std::string_view bytes);
/// As a saved game.
void try_save(std::string_view bytes);
/// As a CSV file of positions.
void try_path(std::string_view bytes);
void try_level(std::string_view bytes);
/// From the first `newmtl` on, the bytes are the material library `a.mtl`.
void try_obj(std::string_view bytes);
/// As text or as GLB.
void try_gltf(std::string_view bytes);
/// As the streams of a bundle and as those of its light, since no guess would pass a checksum; and as a whole payload.
void try_page(std::string_view bytes);
} // namespace amble::fuzzing
