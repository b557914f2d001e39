#pragma once
#include <map>

#include "amble/import/job.hpp"
#include "amble/import/phong.hpp"

namespace amble::importing {
/// The materials of an OBJ's MTL files. assimp's own reading loses map options, and the texture with some of them.
class MaterialLibrary {
public:
    /// Reads the files that the `mtllib` statements name. One that cannot be had is a warning.
    MaterialLibrary(ImportJob& job, const std::vector<std::string>& statements);

    /// The material of that name, or null. The first call adds it and its images to `draft`.
    [[nodiscard]] std::shared_ptr<const Material> use(const std::string& name, Draft& draft);

private:
    struct Map {
        std::string file;
        Texture texture;
        float strength = 1;
    };
    struct MtlMaterial {
        std::filesystem::path folder;
        Phong phong;
        std::optional<float> dissolve, transparency, roughness, metallic;
        Map color, opacity, normal, emissive;
        std::shared_ptr<const Material> made;
    };

    bool read_library(std::string_view name);
    void parse(std::string_view text, const std::filesystem::path& folder);
    static void parse_property(const std::string& keyword, std::string_view rest, MtlMaterial& entry);
    static Map parse_map(std::string_view text);
    std::shared_ptr<const Material> make(const std::string& name, const MtlMaterial& entry, Draft& draft);

    ImportJob& job_;
    bool complete_ = true; ///< Whether every file was read.
    std::set<std::filesystem::path> files_;
    std::map<std::string, MtlMaterial> entries_;
    std::map<std::string, std::string> names_by_lower_case_;
};
} // namespace amble::importing
