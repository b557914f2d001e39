#include "amble/world/level/plan/solids.hpp"

#include <mutex>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/plan/proxies.hpp"
#include "amble/world/play/animation/rig.hpp"

namespace amble::planning {
namespace {
// A name or a key that asks for a collider counts as a declaration, unless the model declares another.
bool is_undeclared(const PlannedObject& object, bool has_solidity) {
    const bool as_triangles =
        !object.shape && (object.solidity == Solidity::mesh || object.solidity == Solidity::one_sided);
    if (object.in_declared_body && as_triangles) return true;
    const bool is_asked_for = has_solidity || object.surface || object.convex || object.shape;
    return object.in_physics_model && (object.has_declared_volume || !is_asked_for);
}

void hand_down_material_rules(const PlannedObject& parent, PlannedObject& object) {
    if (!object.material_rules)
        object.material_rules = parent.material_rules;
    else if (parent.material_rules)
        object.material_rules =
            std::make_shared<const MaterialRules>(MaterialRules{object.material_rules->rules, parent.material_rules});
}

// Settles each object's solidity, which is then never unset.
void hand_down(Plan& plan) {
    std::vector<bool> covered(plan.objects.size()); // By a collider on the object that names its model.
    std::vector<std::optional<Solidity>> asked(plan.objects.size());
    for (std::size_t i = 1; i < plan.objects.size(); ++i) {
        PlannedObject& object = plan.objects[i];
        const PlannedObject& parent = plan.objects[object.parent];
        const bool replaced = object.replaced || (object.imported && covered[object.parent]);
        covered[i] = (object.replaced && object.names_model) || (object.imported && covered[object.parent]);
        asked[i] = object.solidity ? object.solidity : asked[object.parent];
        if (object.surface && !object.mesh && !object.shape && !object.names_model) object.shape = Box{};
        if (!object.surface) object.surface = parent.surface;
        hand_down_material_rules(parent, object);
        object.visible = object.visible && parent.visible;
        object.convex = object.convex || parent.convex;

        Solidity solidity = replaced && !object.solidity ? Solidity::none : asked[i].value_or(Solidity::mesh);
        if (solidity != Solidity::none && object.surface && object.surface->trigger) solidity = Solidity::trigger;
        if (object.convex && (solidity == Solidity::mesh || solidity == Solidity::one_sided))
            solidity = Solidity::convex;
        object.solidity = object.mesh || object.shape ? solidity : Solidity::none;
        object.barred = solidity == Solidity::none;
        if (!object.in_physics_model) object.in_declared_body = parent.in_declared_body;
        object.undeclared = is_undeclared(object, asked[i].has_value());
    }
}

bool is_flattened(const DMat3& linear) {
    constexpr double flat = 1e-9;
    return std::abs(glm::determinant(linear)) <=
           flat * glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
}

// Gives a flat object that moves a little thickness. Returns false if it has no size at all.
bool thicken(GameObject& object) {
    for (GameObject* link = &object; link != nullptr && is_flattened(object.placement().linear);
         link = link->parent()) {
        const Transform& now = link->transform();
        link->set_transform({now.position, now.rotation, detail::with_thickness(now.scale)});
    }
    return !is_flattened(object.placement().linear);
}

// Some of a mesh's primitives, which collide in one way.
struct SolidPart {
    const MeshData* mesh;
    std::vector<const Primitive*> primitives;
    Solidity solidity;
};

bool is_hull(Solidity solidity) {
    return solidity == Solidity::convex || solidity == Solidity::trigger;
}

// A hull has no sides, so all that a material's rule can do to one is to leave it out.
std::vector<SolidPart> solid_parts(const PlannedObject& object) {
    std::vector<SolidPart> parts;
    for (const Primitive& primitive : object.mesh->primitives) {
        Solidity solidity = *object.solidity;
        const std::optional<Solidity> ruled =
            object.material_rules ? object.material_rules->find(primitive.material.get()) : std::nullopt;
        if (ruled == Solidity::none) continue;
        if (ruled && !is_hull(solidity)) solidity = *ruled;
        auto part = std::ranges::find(parts, solidity, &SolidPart::solidity);
        if (part == parts.end()) part = parts.insert(part, {object.mesh.get(), {}, solidity});
        part->primitives.push_back(&primitive);
    }
    return parts;
}

ConvexHull part_hull(const SolidPart& solid, const Affine& stretch) {
    std::vector<Vec3> points;
    for (const Primitive* part : solid.primitives)
        for (const Vec3& position : part->positions) points.emplace_back(stretch * DVec3(position));
    return solid_hull(std::move(points));
}

std::shared_ptr<const CollisionMesh> collision_mesh(const SolidPart& solid, const Affine& stretch) {
    const MeshData& mesh = *solid.mesh;
    constexpr double origin_grid = 256; // Metres. Its multiples subtract exactly, and a mesh near zero keeps its bits.
    const DVec3 origin = glm::round(stretch * DVec3(mesh.bounds.center()) / origin_grid) * origin_grid;
    const bool mirrors = glm::determinant(stretch.linear) < 0;
    std::vector<Triangle> triangles;
    triangles.reserve(triangle_count(mesh));
    for (const Primitive* part : solid.primitives) {
        const auto corner = [&](std::size_t k) {
            return Vec3(stretch * DVec3(part->positions[part->indices[k]]) - origin);
        };
        for (std::size_t k = 0; k < part->indices.size(); k += 3)
            triangles.push_back({corner(k), corner(k + (mirrors ? 2 : 1)), corner(k + (mirrors ? 1 : 2))});
    }
    return std::make_shared<const CollisionMesh>(std::move(triangles), origin);
}

// A mesh with a scale worked into it, as triangles or as a hull.
struct Baking {
    SolidPart part;
    Affine stretch;
    std::optional<Shape> made; ///< Stays empty for a hull that cannot be made.
    std::string fault;

    void run() {
        try {
            made = is_hull(part.solidity) ? Shape(part_hull(part, stretch))
                                          : Shape(TriangleMesh{collision_mesh(part, stretch)});
        } catch (const std::invalid_argument& error) {
            fault = error.what();
        }
    }
};

class SolidMaker {
public:
    SolidMaker(Loader& loader, Plan& plan, const Source& source) : loader_(loader), plan_(plan), source_(source) {}

    void run() {
        const std::vector<Affine> placements = plan_.placements();
        for (std::size_t i = 1; i < placements.size(); ++i)
            if (plan_.objects[i].solidity != Solidity::none) order(i, placements[i]);
        bake_all();
        for (const auto& [index, number, solidity, condition] : orders_) {
            const Baking& baking = bakings_[number];
            if (baking.made)
                add_collider(plan_.objects[index], *baking.made, solidity, baking.stretch != Affine{}, condition);
            else
                loader_.warn(*source_.file,
                             "object " + quote(plan_.objects[index].name) + " does not collide: " + baking.fault);
        }
    }

private:
    using Steps = std::array<double, 9>;
    struct BakeOrder {
        std::size_t object;
        std::size_t baking;
        Solidity solidity;
        SwitchCondition condition;
    };

    void order(std::size_t index, const Affine& placement) {
        PlannedObject& object = plan_.objects[index];
        SwitchCondition condition;
        if (object.undeclared) condition.gltf_physics = false;
        const bool flattened = is_flattened(placement.linear);
        // Animated objects cannot use a collider with a baked scale, or one that was copied to the root.
        if ((object.stretches && !object.shape) || (object.moves && flattened)) {
            condition.animations = true;
            if (object.shape)
                add_collider(object, *object.shape, *object.solidity, false, condition);
            else
                order_mesh(index, {}, DMat3(1), condition);
            condition.animations = false;
        }
        if (flattened) return order_flattened(index, placement, condition);
        if (object.shape) return add_collider(object, *object.shape, *object.solidity, false, condition);

        // Instances share a baked mesh if that displaces no vertex by more than this.
        constexpr double close_enough = 1e-6; // Metres.
        const Bounds& bounds = object.mesh->bounds;
        const double steps = glm::length(DVec3(glm::max(-bounds.min, bounds.max))) / close_enough;
        const DMat3 stretch = glm::transpose(glm::mat3_cast(pose_of(placement).rotation)) * placement.linear;
        Steps change{};
        for (int i = 0; i < 9; ++i) change[i] = std::round((stretch - DMat3(1))[i / 3][i % 3] * steps);
        order_mesh(index, change, stretch, condition);
    }

    void order_mesh(std::size_t index, const Steps& change, const DMat3& stretch, const SwitchCondition& condition) {
        for (const SolidPart& part : solid_parts(plan_.objects[index])) {
            const auto [known, added] =
                numbers_.try_emplace({part.primitives, is_hull(part.solidity), change}, bakings_.size());
            if (added) bakings_.push_back({part, {change == Steps{} ? DMat3(1) : stretch}});
            orders_.push_back({index, known->second, part.solidity, condition});
        }
    }

    // A floor may be a cube of no height. That has no rotation to give a collider, so its triangles go on the root.
    void order_flattened(std::size_t index, const Affine& placement, const SwitchCondition& condition) {
        const PlannedObject& object = plan_.objects[index];
        const bool hidden = placement.linear == DMat3(0);
        if (hidden || !object.mesh || !object.active || object.solidity == Solidity::trigger) return;
        std::vector<SolidPart> parts = solid_parts(object);
        const std::size_t holder =
            plan_.add({.name = object.name, .solidity = Solidity::mesh, .surface = object.surface}, 0);
        for (SolidPart& part : parts) {
            part.solidity = Solidity::mesh;
            bakings_.push_back({std::move(part), placement});
            orders_.push_back({holder, bakings_.size() - 1, Solidity::mesh, condition});
        }
    }

    void bake_all() {
        std::mutex progress;
        double finished = 0;
        parallel_for(bakings_.size(), 0, [&](std::size_t i) {
            if (loader_.options.progress) {
                const std::scoped_lock lock(progress);
                loader_.options.progress("building collision", finished++ / static_cast<double>(bakings_.size()));
            }
            bakings_[i].run();
        });
    }

    void add_collider(PlannedObject& object, Shape shape, Solidity solidity, bool baked,
                      const SwitchCondition& condition) const {
        if (auto* mesh = std::get_if<TriangleMesh>(&shape)) mesh->one_sided = solidity == Solidity::one_sided;
        Collider::Definition collider = object.surface ? *object.surface : Collider::Definition{};
        collider.shape = std::move(shape);
        collider.trigger = solidity == Solidity::trigger;
        collider.baked = baked;
        const auto fit = [collider, animated = condition.animations == true](GameObject& solid) {
            if (!animated || thicken(solid)) solid.add<Collider>(collider);
        };
        // First, so that the object's other components find it there.
        object.components.insert(object.components.begin(), {"collision", source_, {}, fit, condition});
    }

    Loader& loader_;
    Plan& plan_;
    const Source& source_;
    std::vector<Baking> bakings_;
    /// Of the bakings. It is only searched, so its order does not matter.
    std::map<std::tuple<std::vector<const Primitive*>, bool, Steps>, std::size_t> numbers_;
    std::vector<BakeOrder> orders_;
};
} // namespace

void add_solids(Loader& loader, Plan& plan, const Source& source) {
    hand_down(plan);
    SolidMaker(loader, plan, source).run();
}
} // namespace amble::planning
