#include "amble/world/names.hpp"

#include <algorithm>
#include <array>

#include "amble/support/text.hpp"

namespace amble::planning {
namespace {
constexpr auto suffixes = std::to_array<std::string_view>(
    {"-col", "-colonly", "-convcol", "-convcolonly", "-rigid", "-noimp", "-nocol", "-trigger"});
constexpr auto prefixes = std::to_array<std::string_view>({"ucx_", "ubx_", "usp_", "ucp_"});

bool glob_matches(std::string_view pattern, std::string_view text) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == text;
    const std::string_view head = pattern.substr(0, star), tail = pattern.substr(pattern.rfind('*') + 1);
    if (text.size() < head.size() + tail.size() || !text.starts_with(head) || !text.ends_with(tail)) return false;
    text = text.substr(head.size(), text.size() - head.size() - tail.size());
    for (pattern = pattern.substr(star + 1, pattern.rfind('*') - star); !pattern.empty();) {
        const std::string_view piece = pattern.substr(0, pattern.find('*'));
        const std::size_t at = text.find(piece);
        if (at == std::string_view::npos) return false;
        text.remove_prefix(at + piece.size());
        pattern.remove_prefix(piece.size() + 1);
    }
    return true;
}
} // namespace

NameParts split_name(std::string_view name) {
    NameParts parts{.stem = lower_case(trim(name))};
    std::string& stem = parts.stem;
    if (const std::size_t dot = stem.find_last_not_of("0123456789");
        dot != std::string::npos && dot + 1 < stem.size() && stem[dot] == '.') {
        parts.copy = stem.substr(dot);
        stem.resize(dot);
    }
    const auto suffix = std::ranges::find_if(suffixes, [&](std::string_view end) { return stem.ends_with(end); });
    parts.suffix = static_cast<Suffix>(suffix - suffixes.begin());
    if (parts.suffix != Suffix::none) stem.resize(stem.size() - suffix->size());
    const auto prefix = std::ranges::find_if(prefixes, [&](std::string_view start) { return stem.starts_with(start); });
    parts.prefix = static_cast<Prefix>(prefix - prefixes.begin());
    if (parts.prefix != Prefix::none) stem.erase(0, prefix->size());
    return parts;
}

bool is_spawn_name(const NameParts& name) {
    constexpr auto spawn_names =
        std::to_array<std::string_view>({"spawn", "spawnpoint", "playerspawn", "playerstart", "infoplayerstart"});
    std::string letters = name.stem;
    std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return name.prefix == Prefix::none && std::ranges::find(spawn_names, letters) != spawn_names.end();
}

std::string bare_name(std::string_view name) {
    const NameParts parts = split_name(name);
    return parts.prefix == Prefix::none ? parts.stem + parts.copy : lower_case(name);
}

bool differ_by_suffix(std::string_view a, std::string_view b) {
    if (a.size() < b.size()) std::swap(a, b);
    return a.size() != b.size() && a.find('-') != std::string_view::npos && bare_name(a) == lower_case(b);
}

bool name_matches(std::string_view pattern, std::string_view name) {
    const std::string wanted = lower_case(pattern);
    if (glob_matches(wanted, lower_case(name))) return true;
    const NameParts parts = split_name(name);
    return parts.prefix == Prefix::none && glob_matches(wanted, parts.stem + parts.copy);
}
} // namespace amble::planning
