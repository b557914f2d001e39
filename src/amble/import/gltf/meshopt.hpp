#pragma once
#include "amble/support/json.hpp"

namespace amble::importing {
/// The bytes of a buffer view that the meshopt extension `packing` describes. assimp refuses such files.
[[nodiscard]] std::string unpack_meshopt(const Json& packing, std::string_view packed);
} // namespace amble::importing
