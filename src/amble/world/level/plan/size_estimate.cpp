#include "amble/world/level/plan/size_estimate.hpp"

#include <algorithm>

#include "amble/model/limits.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/world/level/plan/files.hpp"

namespace amble::planning {
namespace {
// What one level file says by itself.
struct Mentions {
    std::size_t objects = 0;
    std::map<std::string, std::size_t> models; // By name, as it is written.

    void add_list(const Json& list) {
        objects += list.items().size();
        for (const Json& keys : list.items()) add_keys(keys);
    }

    void add_keys(const Json& keys) {
        if (const Json& model = keys["model"]; model.present())
            ++models[(model.kind() == Json::Kind::object ? model["file"] : model).text()];
        // An override applies at least once. How often is not known until the model's names are.
        for (const Json& changes : keys["overrides"].members()) add_keys(changes);
        add_list(keys["children"]);
    }
};

Mentions mentions_in(const std::filesystem::path& file) {
    try {
        const Json root = Json::parse(level_text(file));
        Mentions mentions;
        mentions.add_list(root["objects"]);
        return mentions;
    } catch (const Error&) {
        return {};
    }
}
} // namespace

std::size_t capped_product(std::size_t a, std::size_t b) {
    constexpr std::size_t cap = 2 * std::max(limits::objects, limits::triangles);
    return b != 0 && a > cap / b ? cap : a * b;
}

SizeEstimate::SizeEstimate(const std::filesystem::path& top) {
    std::vector<CountedFile*> finished;
    visit(top, 0, finished).copies = 1;
    // Backwards, each file comes after all that name it.
    std::ranges::reverse(finished);
    for (const CountedFile* entry : finished) {
        objects_ += capped_product(entry->objects, entry->copies);
        for (const auto& [part, times] : entry->parts) part->copies += capped_product(times, entry->copies);
    }
}

SizeEstimate::CountedFile& SizeEstimate::visit(const std::filesystem::path& file, std::size_t depth,
                                               std::vector<CountedFile*>& finished) {
    const auto [found, is_new] = entries_.try_emplace(real_path(file));
    CountedFile& entry = found->second;
    if (!is_new) return entry;
    files_.push_back(file);
    const Mentions mentions = is_level_file(file) && depth < deepest_files ? mentions_in(file) : Mentions{};
    entry.objects = mentions.objects;
    for (const auto& [name, times] : mentions.models) {
        const std::optional<std::filesystem::path> path = paths_.find(file.parent_path(), name);
        if (!path) continue;
        CountedFile& part = visit(*path, depth + 1, finished);
        if (!part.open) entry.parts.emplace_back(&part, times); // An open one closes a cycle.
    }
    entry.open = false;
    finished.push_back(&entry);
    return entry;
}

void SizeEstimate::add_model(const std::filesystem::path& file, const Plan& plan) {
    const auto found = entries_.find(real_path(file));
    // Skip a model that only another model names, which is already counted, and count each file once.
    if (found == entries_.end() || !models_counted_.insert(found->first).second) return;
    objects_ += capped_product(plan.objects.size() - 1, found->second.copies);
    triangles_ += capped_product(plan.triangles, found->second.copies);
}

std::size_t SizeEstimate::copies_of(const std::filesystem::path& file) const {
    const auto found = entries_.find(real_path(file));
    return found != entries_.end() ? found->second.copies : 1;
}
} // namespace amble::planning
