#pragma once
#include "amble/render/light/probe_field.hpp"
#include "page/bundle.hpp"

namespace amble::page {
struct PageRequest {
    std::filesystem::path level; ///< May be empty, if a walk names it.
    std::filesystem::path play;
    std::filesystem::path audit;
    SandboxOptions sandbox; ///< Its settings and its spawn go into the page.
    std::optional<Quality> quality;
    ModelLoader import;
    decltype(ImportOptions::progress) progress; ///< May be unset.
};

struct Gathered {
    Bundle bundle;
    std::filesystem::path level;
    std::shared_ptr<Sandbox> start;            ///< As the page will begin.
    std::uint64_t source_bytes = 0;            ///< Of the level as GLB files, with its level files and sounds.
    std::uint64_t walk_bytes = 0;              ///< Of the walks and the findings.
    std::uint64_t sound_memory = 0;            ///< Bytes, decoded.
    std::vector<std::filesystem::path> inputs; ///< Every file that was read.
    std::vector<std::string> warnings;
};

/// Loads the level and starts it as the page will, and collects all that this reads. Throws an Error as the window
/// would.
[[nodiscard]] Gathered gather(const PageRequest& request);
} // namespace amble::page
