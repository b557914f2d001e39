#include <algorithm>
#include <set>

#include "amble/world/level/advice/advice.hpp"

namespace amble {
LevelSummary Level::summary() const {
    LevelSummary summary{.objects = plan_->objects.size() - 1};
    const std::vector<Affine> placements = plan_->placements();
    std::set<const MeshData*> meshes;
    std::set<const Material*> materials{nullptr};
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const planning::PlannedObject& object = plan_->objects[i];
        summary.lights += std::ranges::count(object.components, "light", &planning::PlannedComponent::type);
        if (!object.mesh) continue;
        summary.surfaces.add(*object.mesh, placements[i]);
        if (!meshes.insert(object.mesh.get()).second) continue;
        for (const Primitive& part : object.mesh->primitives) materials.insert(part.material.get());
    }
    std::set<std::filesystem::path> files;
    for (const planning::ModelCopy& copy : plan_->copies)
        if (files.insert(*copy.source.file).second)
            for (const AnimationClip& clip : copy.model->clips)
                summary.clips.push_back({clip.name, *copy.source.file, clip.duration, clip_loops(clip)});
    summary.meshes = meshes.size();
    summary.materials = materials.size() - 1;
    if (summary.surfaces.triangles == 0) return summary;

    const std::vector<DTriangle> largest = planning::largest_triangles(*plan_, placements);
    summary.hints = planning::import_hints(largest, summary.surfaces.bounds, settings_);
    for (const LevelHint& hint : summary.hints) summary.advice.push_back(hint.text);
    // At the wrong scale, there is no telling what is in the player's way.
    if (!summary.hints.empty()) return summary;
    if (const auto cards = planning::advice_on_cards(*plan_, placements, largest, settings_.mover))
        summary.advice.push_back(*cards);
    return summary;
}
} // namespace amble
