#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/geometry/collision_mesh.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/advice/advice.hpp"
#include "amble/world/level/advice/triangles.hpp"

namespace amble::planning {
namespace {
// Whether the triangle is upright, and a body that stands on the floor under it would meet it.
bool blocks_the_way(const DTriangle& card, const CollisionMesh& floors, const MoverSettings& body) {
    constexpr double upright = 0.7; // The most that its normal rises: about 45 degrees.
    if (std::abs(unit_or_zero(area_vector(card)).y) > upright) return false;
    const DBounds bounds = extent_of({&card, 1});
    const DVec3 top(centroid_of(card).x, bounds.max.y, centroid_of(card).z);
    const std::optional<MeshRayHit> floor = floors.cast_ray(top, upward(-1), bounds.size().y + body.standing_height());
    return floor && floor->normal.y > upright && floor->distance > body.step_height;
}

// A material that a rule names is as its user wants it.
bool is_unruled_card(const PlannedObject& object, const Material* material) {
    const bool solid = object.solidity == Solidity::mesh || object.solidity == Solidity::one_sided;
    return solid && object.active && !object.undeclared && !object.shape && is_cut_out(material) &&
           !(object.material_rules && object.material_rules->find(material));
}
} // namespace

std::optional<std::string> advice_on_cards(const Plan& plan, std::span<const Affine> placements,
                                           std::span<const DTriangle> largest, const MoverSettings& body) {
    constexpr std::size_t most_named = 8;
    constexpr int most_tried = 20'000; // Triangles of one material.
    std::optional<CollisionMesh> floors;
    std::map<const Material*, int> tried;
    std::set<std::string> names;
    for (std::size_t i = 0; i < placements.size() && names.size() < most_named && !largest.empty(); ++i) {
        if (!plan.objects[i].mesh) continue;
        for (const Primitive& part : plan.objects[i].mesh->primitives) {
            if (!is_unruled_card(plan.objects[i], part.material.get())) continue;
            int& count = tried[part.material.get()];
            if (count >= most_tried) continue;
            if (!floors) floors.emplace(largest);
            each_placed_triangle(part, placements[i], [&](const DTriangle& card) {
                if (count++ >= most_tried || !blocks_the_way(card, *floors, body)) return;
                names.insert(part.material->name);
                count = most_tried;
            });
        }
    }
    if (names.empty()) return std::nullopt;
    Json rules = Json::object();
    std::vector<std::string> quoted;
    for (const std::string& name : names) {
        rules.add(name, "none");
        quoted.push_back(quote(name));
    }
    return fmt::format(
        "cut-out cards of {} stop the player, even where they are clear. To walk through them, end their "
        "objects' names in -nocol, or give the model \"material-collision\": {} in a level file; "
        "\"mesh\" keeps one solid",
        fmt::join(quoted, ", "), printable(rules.dump()));
}
} // namespace amble::planning
