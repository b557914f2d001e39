#pragma once
#include <functional>

#include "amble/world/collision/listener.hpp"
#include "amble/world/collision/queries.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
namespace detail {
class BodyOwner;
class Physics;
struct ColliderAccess;
struct ListenerRef;
} // namespace detail

/// Makes a Collider's shape from the Mesh on its object.
enum class FromMesh { no, convex_hull, triangles };

/// Makes its object solid, or a trigger. Under a Rigidbody or a Character it is part of that body. Otherwise it is
/// static until it is moved in play, and kinematic from then on. The shape takes on the object's scale.
/// A bad value throws an Error that names the object.
class Collider : public Component {
public:
    struct Definition {
        Shape shape = Box{};
        FromMesh from_mesh = FromMesh::no; ///< Replaces the shape.
        Pose offset;                       ///< Of the shape, in the object's space.
        bool trigger = false;              ///< A trigger stops nothing, weighs nothing, and only makes events.
        LayerMask layers = default_layer;
        LayerMask collides_with = all_layers;
        float friction = ColliderDefinition{}.friction; ///< See ColliderDefinition for these three.
        float restitution = ColliderDefinition{}.restitution;
        float density = ColliderDefinition{}.density;
        bool baked = false; ///< Whether the shape already has the object's scale in it.
        /// Of a conveyor belt, in metres a second along the collider's own axes. It carries characters and bodies.
        Vec3 surface_velocity{0};
        /// From 0 to 1: the share of its acceleration and braking that a character loses on it. Ice is about 0.97.
        float slipperiness = 0;
        Combine friction_combine = Combine::standard;
        Combine restitution_combine = Combine::standard;
    };

    explicit Collider(Definition definition) : definition_(std::move(definition)) {}
    explicit Collider(Shape shape) : definition_{.shape = std::move(shape)} {}
    explicit Collider(FromMesh from_mesh) : definition_{.from_mesh = from_mesh} {}

    [[nodiscard]] const Definition& definition() const { return definition_; }
    /// It goes on touching what it still touches.
    void set_definition(const Definition& definition);
    [[nodiscard]] bool is_trigger() const { return definition_.trigger; }

    /// As the simulation has it: in the world, and scaled. Throws an Error unless it is enabled.
    [[nodiscard]] const PlacedShape& placed() const;
    /// The object with the Rigidbody or Character that it is part of; with none, its own.
    [[nodiscard]] GameObject& body_object() const;

    /// Has `listener`, a Component on any object, hear this collider and no other.
    void add_listener(CollisionListener& listener);

    void on_enable() override;
    void on_disable() override { unbind(); }
    void on_moved() override;
    void prefetch(detail::PrefetchStage stage) const;

private:
    friend detail::ColliderAccess;

    [[nodiscard]] detail::Physics& physics() const;
    /// In the simulation, while it is enabled.
    [[nodiscard]] std::optional<BodyId> body() const;
    /// The listeners that get its events now.
    [[nodiscard]] std::vector<detail::ListenerRef> listeners() const;
    /// Which collision events it makes when it has no listener.
    [[nodiscard]] virtual Reporting least_reporting() const;

    /// For `from_mesh`. It is defined beside Mesh.
    [[nodiscard]] Shape shape_of_mesh() const;
    void bind();
    void unbind();
    void apply_definition();
    void update_reporting();
    [[nodiscard]] ColliderDefinition material() const;
    /// Brings `fitted_` up to date, and returns whether it changed. `pose` becomes the shape's in the world.
    bool fit(Pose& pose);

    Definition definition_;
    PlacedShape fitted_;           ///< Scaled, and in its body's space.
    std::optional<DMat3> stretch_; ///< That `fitted_` was made for.
    std::optional<ColliderId> id_;
    detail::BodyOwner* owner_ = nullptr;
    std::weak_ptr<GameObject> body_object_; ///< Outlasts `owner_`, so that leave events can still name it.
    std::uint64_t serial_ = 0;              ///< Unlike the id, it is never changed or used again.
    std::vector<std::pair<Handle, const CollisionListener*>> extra_listeners_;
};
} // namespace amble
