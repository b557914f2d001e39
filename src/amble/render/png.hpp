#pragma once
#include <filesystem>

#include "amble/model/model.hpp"

namespace amble {
/// Writes the whole file or nothing. Throws an Error that names it.
void write_png(const std::filesystem::path& path, const Image& image);
} // namespace amble
