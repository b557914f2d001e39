#include "amble/world/components/collider.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "amble/geometry/shapes/placing.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
// Metres, or parts in one. Less change than this in a shape's place or scale is the rounding of transforms.
constexpr double rounding = 1e-7;

bool same_pose(const Pose& a, const Pose& b) {
    return distance(a.position, b.position) < rounding &&
           std::min(length(a.rotation - b.rotation), length(a.rotation + b.rotation)) < rounding;
}

bool same_stretch(const DMat3& a, const DMat3& b) {
    return std::ranges::all_of(std::array{0, 1, 2},
                               [&](int i) { return distance(a[i], b[i]) < rounding * length(a[i]); });
}

template <class Visit>
void each_listener(GameObject& object, Visit&& visit) {
    for (const auto& component : object.components())
        if (auto* listener = dynamic_cast<CollisionListener*>(component.get()))
            visit(detail::ListenerRef{object.shared_from_this(), component, listener});
}
} // namespace

detail::Physics& Collider::physics() const {
    return detail::physics_of(world());
}

void Collider::on_enable() {
    if (serial_ == 0) serial_ = physics().next_serial();
    if (!id_) bind();
}

void Collider::bind() {
    detail::naming(object(), [&] {
        owner_ = detail::BodyOwner::nearest(object());
        body_object_ = (owner_ != nullptr ? owner_->body_object() : object()).weak_from_this();
        validate(material());
        Pose pose;
        fit(pose);
        const BodyId body =
            owner_ != nullptr ? *owner_->body() : physics().simulation().add_body(pose, {.motion = Motion::fixed});
        id_ = physics().add(*this, body, fitted_, material());
    });
    update_reporting();
    detail::WorldSystems::of(world()).events.look_for_new_listeners();
}

void Collider::unbind() {
    if (!id_) return;
    const BodyId old_body = *body();
    physics().remove(*std::exchange(id_, std::nullopt));
    if (owner_ == nullptr) physics().simulation().remove_body(old_body);
    owner_ = nullptr;
}

GameObject& Collider::body_object() const {
    const std::shared_ptr<GameObject> kept = body_object_.lock();
    return kept ? *kept : object();
}

bool Collider::fit(Pose& pose) {
    if (!(definition_.slipperiness >= 0 && definition_.slipperiness <= 1))
        throw std::invalid_argument("the slipperiness must be from 0 to 1");
    validate(definition_.offset);
    const Affine affine = object().placement() * to_affine({definition_.offset.position, definition_.offset.rotation});
    pose = pose_of(affine);
    validate(pose);
    const DMat3 stretch = definition_.baked ? DMat3(1) : transpose(mat3_cast(pose.rotation)) * affine.linear;
    bool changed = !stretch_ || !same_stretch(stretch, *stretch_);
    if (changed) {
        const Shape shape = definition_.from_mesh == FromMesh::no ? definition_.shape : shape_of_mesh();
        fitted_.shape = place(shape, definition_.baked ? Affine{} : affine).shape;
        stretch_ = stretch;
    }
    Pose local = owner_ != nullptr ? inverse(owner_->body_pose()) * pose : Pose{};
    if (same_pose(local, {})) local = {};
    if (changed || !same_pose(local, fitted_.pose)) {
        fitted_.pose = local;
        changed = true;
    }
    return changed;
}

void Collider::on_moved() {
    if (!id_ || physics().is_placing(owner_)) return;
    detail::naming(object(), [&] {
        Pose pose;
        if (fit(pose)) physics().reshape(*id_, fitted_);
        if (owner_ == nullptr) physics().drive(*body(), pose, true);
    });
}

void Collider::prefetch(detail::PrefetchStage stage) const {
    if (!id_) return;
    if (stage == detail::PrefetchStage::first)
        physics().simulation().prefetch(*id_);
    else
        physics().simulation().prefetch(*body());
}

void Collider::set_definition(const Definition& definition) {
    const Definition before = std::exchange(definition_, definition);
    stretch_.reset();
    if (!id_) return;
    try {
        Collider::on_moved();
        apply_definition();
    } catch (const Error&) {
        set_definition(before);
        throw;
    }
}

void Collider::apply_definition() {
    if (material() == physics().simulation().definition(*id_)) return;
    detail::naming(object(), [&] { physics().redefine(*id_, material()); });
    update_reporting();
}

ColliderDefinition Collider::material() const {
    ColliderDefinition material{.friction = definition_.friction,
                                .restitution = definition_.restitution,
                                .density = definition_.density,
                                .layers = definition_.layers,
                                .collides_with = definition_.collides_with,
                                .trigger = definition_.trigger,
                                .surface_velocity = definition_.surface_velocity,
                                .friction_combine = definition_.friction_combine,
                                .restitution_combine = definition_.restitution_combine};
    if (owner_ != nullptr) owner_->overrule(material);
    return material;
}

const PlacedShape& Collider::placed() const {
    if (!id_) throw Error(quote(object().name()) + " has a collider that is not enabled, and so is nowhere");
    return physics().simulation().placed(*id_);
}

std::optional<BodyId> Collider::body() const {
    return id_ ? std::optional(physics().simulation().body_of(*id_)) : std::nullopt;
}

void Collider::add_listener(CollisionListener& listener) {
    listener.only_ = this;
    std::erase_if(extra_listeners_, [&](const auto& extra) { return !extra.first || extra.second == &listener; });
    extra_listeners_.emplace_back(dynamic_cast<Component&>(listener).object(), &listener);
    update_reporting();
    detail::WorldSystems::of(world()).events.look_for_new_listeners();
}

std::vector<detail::ListenerRef> Collider::listeners() const {
    std::vector<detail::ListenerRef> found;
    const GameObject* end = owner_ != nullptr ? owner_->body_object().parent() : nullptr;
    for (GameObject* link = &object(); link != end && link != nullptr; link = link->parent())
        each_listener(*link, [&](const detail::ListenerRef& ref) {
            if (ref.listener->only_ == nullptr) found.push_back(ref);
        });
    for (const auto& [handle, extra] : extra_listeners_)
        if (handle)
            each_listener(*handle, [&](const detail::ListenerRef& ref) {
                if (ref.listener == extra && extra->only_ == this) found.push_back(ref);
            });
    return found;
}

Reporting Collider::least_reporting() const {
    return definition_.trigger ? Reporting::always : Reporting::never;
}

void Collider::update_reporting() {
    if (id_) physics().set_reporting(*id_, listeners().empty() ? least_reporting() : Reporting::always);
}

} // namespace amble
