#include "amble/world/play/toys.hpp"

#include "amble/model/shape_mesh.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
struct ToyKind {
    Shape shape;
    Vec3 color;
    float glow = 0;
    std::optional<Rigidbody::Definition> body;
    std::optional<int> ticks_to_live;
};

void define_toy(World& world, const std::string& name, const ToyKind& kind) {
    // The mesh is built on first use, since most Worlds never make a toy.
    world.define(name, [kind, mesh = std::shared_ptr<const MeshData>()](GameObject& object) mutable {
        if (!mesh) {
            const Material paint{.base_color = {kind.color, 1}, .roughness = 0.45f, .emissive = kind.color * kind.glow};
            mesh = shape_mesh(kind.shape, std::make_shared<const Material>(paint));
        }
        object.add<Toy>(kind.ticks_to_live);
        object.add<Mesh>(mesh);
        if (!kind.body) return;
        object.add<Rigidbody>(*kind.body);
        object.add<Collider>(kind.shape);
    });
}
} // namespace

void Toy::late_tick() {
    if (ticks_left_ > 0) --*ticks_left_;
    const bool expired = ticks_left_ && *ticks_left_ <= 0;
    if (expired || object().transform().position.y < world().lowest() - Character::respawn_depth) object().destroy();
}

void Toy::exchange(Archive& archive) {
    if (ticks_left_) archive.field("ticks-left", *ticks_left_);
}

void define_toys(World& world) {
    define_toy(world, "box", {Box{Vec3(0.35f)}, {0.85f, 0.45f, 0.05f}, 0, {{.mass = 10}}});
    define_toy(world, "ball", {Sphere{0.35f}, {0.03f, 0.2f, 0.65f}, 0, {{.mass = 4, .restitution = 0.6f}}});
    define_toy(world, "wedge", {Wedge{{0.35f, 0.25f, 0.45f}}, {0.05f, 0.45f, 0.25f}, 0, {{.mass = 8}}});
    define_toy(world, "projectile",
               {Sphere{0.12f}, {1, 0.25f, 0.04f}, 1, {{.mass = 2, .restitution = 0.4f}}, 4 * ticks_per_second});
    define_toy(world, "spark", {Sphere{0.08f}, {1, 0.8f, 0.3f}, 3, std::nullopt, 10});
}

GameObject& spawn_toy(World& world, const std::string& recipe, const Transform& transform) {
    std::vector<GameObject*> toys;
    for (const auto& object : world.root().children())
        if (!object->recipe().empty() && object->get<Toy>() != nullptr) toys.push_back(object.get());
    if (toys.size() >= Toy::most) toys.front()->destroy();
    return world.spawn(recipe, transform);
}
} // namespace amble
