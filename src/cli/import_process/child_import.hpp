#pragma once
#include <span>

#include "amble/model/model.hpp"

// assimp and the image decoders can crash or hang on a damaged file, so the program runs them in a copy of itself.
namespace amble::cli {
/// Like import_model(), and a crash or a hang is a LoadError too. The progress callback is called several times a
/// second, and may throw to end the import. Safe on several threads at once.
[[nodiscard]] std::shared_ptr<const Model> import_in_child(const std::filesystem::path& path,
                                                           const ImportOptions& options);

/// If these are the arguments that import_in_child() gives its child, does the child's work and never returns.
void serve_if_child(std::span<char* const> arguments);
} // namespace amble::cli
