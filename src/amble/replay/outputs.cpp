#include "amble/replay/outputs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/walk.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
namespace fs = std::filesystem;

struct InputKind {
    std::string_view what;
    std::string_view endings;
};

constexpr std::array input_kinds{
    InputKind{"a walk", ".walk"},
    InputKind{"a level", ".level.json"},
    InputKind{"a model",
              ".obj .mtl .gltf .glb .bin .vrm .fbx .dae .ply .stl .3ds .blend .x3d .3mf .off .lwo .md2 .md3 .ms3d "
              ".smd .ase .dxf .ifc .bsp .b3d .iqm .usd .usda .usdc .usdz"},
    InputKind{"a picture", ".png .jpg .jpeg .webp .tga .bmp .hdr .tif .tiff .dds .ktx2"},
    InputKind{"a sound", ".wav .ogg .flac .mp3"},
    InputKind{"a table", ".csv .tsv"},
};

bool has_content(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error) && fs::file_size(path, error) > 0;
}

// A walk may have any name.
bool reads_as_a_walk(const fs::path& path) {
    try {
        return !read_walk(path).statements.empty();
    } catch (const Error&) {
        return false;
    }
}

// Empty if it is none of the things that amble reads, or is of the kind that is being written.
std::string_view kind_of_input(const fs::path& path, std::string_view extension) {
    for (const fs::path& alias : {path, real_path(path)}) {
        const std::string name = lower_case(alias.filename().string());
        if (name.ends_with(extension) && !extension.empty()) continue;
        for (const InputKind& kind : input_kinds)
            for (std::string_view rest = kind.endings; !rest.empty();)
                if (name.ends_with(take_word(rest))) return kind.what;
    }
    return extension != ".walk" && reads_as_a_walk(path) ? "a walk" : "";
}
} // namespace

void require_safe_output(const fs::path& output, std::string_view extension, std::span<const fs::path> inputs) {
    if (!has_content(output)) return;
    std::error_code error;
    if (std::ranges::any_of(inputs, [&](const fs::path& input) { return fs::equivalent(input, output, error); }))
        throw Error(output, fmt::format("is read by this command, so nothing is written over it; choose another name{}",
                                        extension == ".walk" ? ", or use 'amble replay --update'" : ""));
    if (const std::string_view kind = kind_of_input(output, extension); !kind.empty())
        throw Error(output, fmt::format("is {}, so nothing is written over it; was the output's name left out?", kind));
}

void require_distinct(std::span<const fs::path> outputs) {
    std::vector<fs::path> seen;
    for (const fs::path& output : outputs) {
        std::error_code error;
        if (is_device(output) || fs::is_directory(output, error)) continue;
        const fs::path whole = real_path(fs::absolute(output, error));
        if (!error && std::ranges::count(seen, whole) > 0) throw Error(output, "is named for two outputs");
        seen.push_back(whole);
    }
}

void refuse_to_overwrite(const fs::path& path) {
    if (has_content(path)) throw Error(path, "is already there; choose another name, or give --force to replace it");
}

std::vector<fs::path> sources_of(const Level* level, const Walk* walk) {
    std::vector<fs::path> sources;
    if (level != nullptr) {
        sources = level->sources();
        sources.push_back(level->path());
    }
    if (walk == nullptr) return sources;
    sources.push_back(walk->path);
    for (const Statement& statement : walk->statements)
        if (statement.file) sources.push_back(find_path_file(*walk, statement));
    return sources;
}
} // namespace amble::detail
