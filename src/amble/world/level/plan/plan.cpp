#include "amble/world/level/plan/plan.hpp"

#include <fmt/format.h>

#include "amble/model/limits.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/text.hpp"
#include "amble/world/names.hpp"

namespace amble::planning {
namespace {
void check_limit(std::size_t count, std::size_t most, std::string_view what) {
    if (count > most) throw Error(fmt::format("the level has more {} than the limit of {}", what, most));
}
} // namespace

std::optional<Solidity> MaterialRules::find(const Material* material) const {
    for (const MaterialRules* set = this; set != nullptr && material != nullptr; set = set->outer.get())
        for (std::size_t i = set->rules.size(); i-- > 0;)
            if (name_matches(set->rules[i].pattern, material->name)) return set->rules[i].solidity;
    return std::nullopt;
}

void check_size(std::size_t objects, std::size_t triangles) {
    check_limit(objects, limits::objects, "objects");
    check_limit(triangles, limits::triangles, "triangles");
}

std::size_t Plan::add(PlannedObject object, std::size_t parent) {
    object.parent = static_cast<int>(parent);
    object.depth = objects[parent].depth + 1;
    triangles += object.mesh ? triangle_count(*object.mesh) : 0;
    check_limit(object.depth, limits::nesting, "levels of nesting");
    check_size(objects.size(), triangles);
    objects.push_back(std::move(object));
    return objects.size() - 1;
}

void Plan::splice(const Plan& other, std::size_t parent) {
    check_size(objects.size() + other.objects.size() - 2, triangles + other.triangles); // Roots do not count.
    const std::size_t shift = objects.size() - 1;
    for (const PlannedObject& object : std::span(other.objects).subspan(1))
        objects[add(object, object.parent == 0 ? parent : object.parent + shift)].imported = true;
    for (ModelCopy copy : other.copies) {
        copy.holder = copy.holder == 0 ? parent : copy.holder + shift;
        copy.shift += shift;
        copies.push_back(std::move(copy));
    }
    if (other.avatar) avatar = other.avatar;
    for (const SettingValue& value : other.settings) {
        std::erase_if(settings, [&](const SettingValue& earlier) { return earlier.setting == value.setting; });
        settings.push_back(value);
    }
}

std::vector<Affine> Plan::placements() const {
    std::vector<Affine> all;
    all.reserve(objects.size());
    for (const PlannedObject& object : objects)
        all.push_back(object.parent < 0 ? to_affine(object.transform)
                                        : all[object.parent] * to_affine(object.transform));
    return all;
}

Error component_error(const PlannedObject& object, const PlannedComponent& component, const std::exception& cause) {
    const std::string told = fmt::format("the {} of {}: {}", component.type, quote(object.name), cause.what());
    const auto& [file, line] = component.source;
    return line == 0 ? Error(*file, told) : Error(*file, line, told);
}

PlannedComponent ready_component(std::string type, const Source& source, Fitting fit) {
    return {std::move(type), source, [fit = std::move(fit)](Site&) { return fit; }};
}
} // namespace amble::planning
