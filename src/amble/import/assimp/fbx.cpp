#include "amble/import/assimp/fbx.hpp"

#include <algorithm>
#include <cstring>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
bool is_binary_fbx(std::string_view bytes) {
    return bytes.starts_with("Kaydara");
}

// Whether the root nodes' scale is nearer to the inverse of the file's unit than to 1, going by their median.
bool roots_cancel_the_unit(const Draft& draft) {
    std::vector<double> volumes;
    for (const DraftNode& node : draft.nodes)
        if (const DVec3& scale = node.transform.scale; node.parent < 0 && is_finite(scale))
            volumes.push_back(std::abs(scale.x * scale.y * scale.z));
    if (volumes.empty() || draft.unit >= 1) return false;
    std::ranges::sort(volumes);
    const double volume = volumes[volumes.size() / 2];
    return volume * volume * draft.unit * draft.unit * draft.unit > 1;
}
} // namespace

bool is_whole_fbx(std::string_view bytes) {
    constexpr std::string_view footer = "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
    if (is_binary_fbx(bytes)) return bytes.ends_with(footer);
    return bytes.find("Connections:") != std::string_view::npos &&
           std::ranges::count(bytes, '{') == std::ranges::count(bytes, '}');
}

bool has_fbx_shape_weight(std::string_view bytes) {
    // In a binary file, the record's name follows its length, and a D announces a double.
    const bool binary = is_binary_fbx(bytes);
    const std::string_view key = binary ? "\15DeformPercentD" : "DeformPercent:";
    for (std::size_t at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key)) {
        bytes.remove_prefix(at + key.size());
        double percent = 0;
        if (!binary)
            percent = parse_number(take_word(bytes)).value_or(0);
        else if (bytes.size() >= sizeof percent)
            std::memcpy(&percent, bytes.data(), sizeof percent);
        if (percent != 0) return true;
    }
    return false;
}

void unscale_fbx_empties(Draft& draft) {
    if (!roots_cancel_the_unit(draft)) return;
    std::vector<bool> empty(draft.nodes.size());
    for (std::size_t i = 0; i < empty.size(); ++i) {
        empty[i] = draft.nodes[i].mesh_index < 0;
        if (draft.nodes[i].parent >= 0) empty[draft.nodes[i].parent] = false;
    }
    for (const SkinBinding& skin : draft.skins)
        for (const int joint : skin.joints) empty[joint] = false;

    for (std::size_t i = 0; i < empty.size(); ++i)
        if (empty[i]) draft.nodes[i].transform.scale *= draft.unit;
    for (AnimationClip& clip : draft.clips)
        for (AnimationChannel& channel : clip.channels)
            if (empty[channel.node] && channel.property == AnimationChannel::Property::scale)
                for (double& value : channel.values) value *= draft.unit;
}
} // namespace amble::importing
