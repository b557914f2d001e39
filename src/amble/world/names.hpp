#pragma once
#include <string>
#include <string_view>

// What the names of a model's nodes ask for. Letter case never matters, nor does Blender's ".001" at the end.
namespace amble::planning {
/// Godot's, and `-nocol` and `-trigger`.
enum class Suffix { col, colonly, convcol, convcolonly, rigid, noimp, nocol, trigger, none };

/// Unreal's `UCX_`, `UBX_`, `USP_` and `UCP_`.
enum class Prefix { hull, box, sphere, capsule, none };

struct NameParts {
    Prefix prefix = Prefix::none;
    std::string stem; ///< What is left, in lower case.
    Suffix suffix = Suffix::none;
    std::string copy; ///< Such as ".001", or empty.
};

[[nodiscard]] NameParts split_name(std::string_view name);

/// Such as "Spawn", "player start" or "PlayerStart.001".
[[nodiscard]] bool is_spawn_name(const NameParts& name);

/// Whether an override for `pattern` is meant for `name`, with or without its suffix. A `*` stands for any text.
[[nodiscard]] bool name_matches(std::string_view pattern, std::string_view name);

/// What is the same in a name with and without its suffix: its stem and its copy number.
[[nodiscard]] std::string bare_name(std::string_view name);

/// Whether one is the other with a suffix added, in any letter case.
[[nodiscard]] bool differ_by_suffix(std::string_view a, std::string_view b);
} // namespace amble::planning
