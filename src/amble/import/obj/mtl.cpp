#include "amble/import/obj/mtl.hpp"

#include <fmt/format.h>

#include "amble/import/images.hpp"
#include "amble/import/obj/statements.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// Takes up to three numbers from the front of `text`, but never its last word if `keep_last`: a file may be called 1.
std::vector<float> take_numbers(std::string_view& text, bool keep_last = false) {
    constexpr double largest = 1e9; // Far above any real factor, and its square still fits a float.
    std::vector<float> numbers;
    for (std::string_view ahead = text; numbers.size() < 3; text = ahead) {
        const std::optional<double> number = parse_obj_number(take_word(ahead));
        if (!number || (keep_last && trim(ahead).empty())) break;
        numbers.push_back(static_cast<float>(glm::clamp(*number, -largest, largest)));
    }
    return numbers;
}

std::optional<float> first_number(std::string_view text) {
    const std::vector<float> numbers = take_numbers(text);
    return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

std::optional<Vec3> color_in(std::string_view text) {
    const std::vector<float> numbers = take_numbers(text);
    if (numbers.empty()) return std::nullopt;
    return numbers.size() < 3 ? Vec3(numbers[0]) : Vec3(numbers[0], numbers[1], numbers[2]);
}
} // namespace

MaterialLibrary::MaterialLibrary(ImportJob& job, const std::vector<std::string>& statements) : job_(job) {
    for (const std::string& statement : std::set(statements.begin(), statements.end())) {
        // The format separates several names by blanks, but exporters write one name with blanks in it.
        if (read_library(statement)) continue;
        bool found = false;
        std::string_view rest = statement;
        for (std::string_view word = take_word(rest); !word.empty() && word != statement; word = take_word(rest))
            found = (lower_case(word).ends_with(".mtl") && read_library(word)) || found;
        if (found) continue;
        complete_ = false;
        job.warn(fmt::format("material file '{}' was not found, so its surfaces are plain; put it beside the model",
                             printable(statement)));
    }
}

bool MaterialLibrary::read_library(std::string_view name) {
    const std::optional<std::filesystem::path> file = job_.find(name, job_.file.parent_path());
    if (!file || !files_.insert(*file).second) return file.has_value();
    try {
        parse(decode_text(job_.read(*file)), file->parent_path());
    } catch (const Error& error) {
        complete_ = false;
        job_.warn(fmt::format("{}; its surfaces are plain", error.what()));
    }
    return true;
}

void MaterialLibrary::parse(std::string_view text, const std::filesystem::path& folder) {
    MtlMaterial* entry = nullptr;
    for (Statements statement(text); statement.next();) {
        if (statement.is("newmtl")) {
            const std::string name(name_in(statement.rest));
            entry = &(entries_[name] = {.folder = folder});
            names_by_lower_case_.try_emplace(lower_case(name), name);
        } else if (entry != nullptr) {
            parse_property(lower_case(statement.keyword), statement.rest, *entry);
        }
    }
}

void MaterialLibrary::parse_property(const std::string& keyword, std::string_view rest, MtlMaterial& entry) {
    const std::string_view numbers = without_comment(rest);
    if (keyword == "kd") entry.phong.diffuse = color_in(numbers);
    if (keyword == "ke") entry.phong.emissive = color_in(numbers);
    if (keyword == "ns") entry.phong.shininess = first_number(numbers);
    if (keyword == "d") entry.dissolve = first_number(numbers);
    if (keyword == "tr") entry.transparency = first_number(numbers);
    if (keyword == "pr") entry.roughness = first_number(numbers);
    if (keyword == "pm") entry.metallic = first_number(numbers);
    if (keyword == "map_kd") entry.color = parse_map(rest);
    if (keyword == "map_ke") entry.emissive = parse_map(rest);
    if (keyword == "map_d") entry.opacity = parse_map(rest);
    const bool bump = keyword == "map_bump" || keyword == "bump";
    if (keyword == "norm" || keyword == "map_kn" || (bump && entry.normal.file.empty())) entry.normal = parse_map(rest);
}

MaterialLibrary::Map MaterialLibrary::parse_map(std::string_view text) {
    static const std::set<std::string> with_numbers{"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    static const std::set<std::string> with_word{"-clamp",   "-blendu", "-blendv",    "-cc",
                                                 "-imfchan", "-type",   "-colorspace"};
    Map map;
    Vec2 scale(1), offset(0);
    for (std::string_view ahead = text;; text = ahead) {
        const std::string option = lower_case(take_word(ahead));
        if (with_word.contains(option)) {
            if (lower_case(take_word(ahead)) == "on" && option == "-clamp")
                map.texture.wrap_u = map.texture.wrap_v = Wrap::clamp;
            continue;
        }
        if (!with_numbers.contains(option)) break;
        const std::vector<float> numbers = take_numbers(ahead, true);
        if (numbers.empty()) continue;
        if (option == "-s") scale = {numbers[0], numbers.size() > 1 ? numbers[1] : 1};
        if (option == "-o") offset = {numbers[0], numbers.size() > 1 ? numbers[1] : 0};
        if (option == "-bm") map.strength = numbers[0];
    }
    map.file = name_in(text);
    map.texture.uv_transform = upward_uv_transform(scale, offset);
    return map;
}

std::shared_ptr<const Material> MaterialLibrary::use(const std::string& name, Draft& draft) {
    auto entry = entries_.find(name);
    if (const auto other = names_by_lower_case_.find(lower_case(name));
        entry == entries_.end() && other != names_by_lower_case_.end())
        entry = entries_.find(other->second);
    if (entry == entries_.end()) {
        const bool named = !name.empty() && name != "(null)" && name != "None"; // Blender's words for no material.
        if (named && complete_ && !files_.empty())
            job_.warn("material " + quote(name) + " is in no MTL file, so its surfaces are plain");
        return nullptr;
    }
    if (!entry->second.made) entry->second.made = make(entry->first, entry->second, draft);
    return entry->second.made;
}

std::shared_ptr<const Material> MaterialLibrary::make(const std::string& name, const MtlMaterial& entry, Draft& draft) {
    const auto texture = [&](const Map& map) {
        Texture made = map.texture;
        if (job_.options.images && !map.file.empty())
            made.image = request_image_file(job_, draft, map.file, entry.folder);
        return made;
    };
    DraftMaterial drafted{.may_be_bump = true};
    Material& material = *drafted.material;
    material.name = name;
    material.base_color_map = texture(entry.color);
    material.emissive_map = texture(entry.emissive);
    material.normal_map = texture(entry.normal);
    material.normal_scale = entry.normal.strength;
    drafted.opacity_map = texture(entry.opacity);

    Phong phong = entry.phong;
    phong.opacity = entry.dissolve.value_or(1 - entry.transparency.value_or(0));
    apply_phong(phong, material);
    material.roughness = glm::clamp(entry.roughness.value_or(material.roughness), 0.0f, 1.0f);
    material.metallic = glm::clamp(entry.metallic.value_or(0), 0.0f, 1.0f);
    return draft.materials.emplace_back(std::move(drafted)).material;
}
} // namespace amble::importing
