#include "amble/world/play/animation/rig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "amble/model/statistics.hpp"
#include "amble/support/error.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/mesh.hpp"

namespace amble::detail {
namespace {
using Property = AnimationChannel::Property;

constexpr double vanishing = 1e-3; // The share of its full size at which an object counts as gone, or as flat.

double largest_part(const DVec3& vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

void sort_and_unique(std::vector<std::size_t>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

// Adds `weight` of `value` to `sum`. A rotation is taken with the sign that is nearer to the sum.
void add_weighted(Property property, std::span<double> sum, std::span<const double> value, double weight) {
    double agreement = 0;
    for (std::size_t i = 0; property == Property::rotation && i < sum.size(); ++i) agreement += sum[i] * value[i];
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += value[i] * (agreement < 0 ? -weight : weight);
}

// Replaces the rest value in `value` with the blend of the clips, and returns whether any drives it.
// `scratch` has twice its size.
bool blend_property(const AnimatedNode& node, Property property, const ClipSampler& sampler, std::span<double> value,
                    std::span<double> scratch) {
    const std::span<double> sum = scratch.first(value.size()), sampled = scratch.last(value.size());
    std::ranges::fill(sum, 0);
    double total = 0;
    for (const auto& [clip, channel] : node.drivers) {
        if (channel->property != property || channel->width != value.size()) continue;
        const auto [seconds, weight] = sampler(clip);
        if (weight == 0) continue;
        sample_channel(*channel, seconds, sampled);
        add_weighted(property, sum, sampled, weight);
        total += weight;
    }
    if (total == 0) return false;
    if (total < 1) add_weighted(property, sum, value, 1 - total);
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = sum[i] / std::max(total, 1.0);
    return true;
}

AnimatedNode animated_node(const Node& source, GameObject& object) {
    AnimatedNode node{.object = object, .source = &source, .rest = object.transform()};
    node.shift = node.rest.position - source.transform.position;
    node.rest.position = to_affine(source.transform) * source.pivot;
    node.least_scale = vanishing * largest_part(node.rest.scale);
    node.starts_active = object.set_as_active();
    return node;
}

void add_driver(AnimatedNode& node, std::size_t clip, const AnimationChannel& channel) {
    node.drivers.push_back({clip, &channel});
    for (std::size_t key = 0; channel.property == Property::scale && key < channel.times.size(); ++key)
        for (const double part : channel.value_at(key))
            node.least_scale = std::max(node.least_scale, vanishing * std::abs(part));
}
} // namespace

DVec3 with_thickness(DVec3 scale) {
    const double largest = largest_part(scale);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(scale[axis]) < largest * vanishing * vanishing) scale[axis] = largest * vanishing;
    return scale;
}

Transform AnimatedNode::transform(const ClipSampler& sampler) const {
    std::array<double, 3> t{rest.position.x, rest.position.y, rest.position.z},
        s{rest.scale.x, rest.scale.y, rest.scale.z};
    std::array<double, 4> r{rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w};
    std::array<double, 8> scratch{};
    blend_property(*this, Property::translation, sampler, t, scratch);
    blend_property(*this, Property::scale, sampler, s, scratch);
    const bool turned = blend_property(*this, Property::rotation, sampler, r, scratch);
    Transform blended{{t[0], t[1], t[2]}, {r[3], r[0], r[1], r[2]}, {s[0], s[1], s[2]}};
    if (turned) blended.rotation = normalize(blended.rotation);
    blended.position += shift - blended.rotation * (blended.scale * source->pivot);
    return blended;
}

std::vector<double> AnimatedNode::morph_weights(const ClipSampler& sampler) const {
    std::vector<double> weights = source->morph_weights, scratch(2 * weights.size());
    blend_property(*this, Property::weights, sampler, weights, scratch);
    return weights;
}

bool AnimatedNode::is_placed() const {
    return std::ranges::any_of(drivers,
                               [](const Driver& driver) { return driver.channel->property != Property::weights; });
}

bool AnimatedNode::jumps_to(const Transform& wanted, const ClipSampler& sampler) const {
    constexpr double longest_move = 100; // Metres in a tick. Authors hide things by sending them far away in one frame.
    if (length(object->parent()->placement().linear * (wanted.position - object->transform().position)) > longest_move)
        return true;
    return std::ranges::any_of(drivers, [&](const Driver& driver) {
        if (driver.channel->interpolation != AnimationChannel::Interpolation::step || sampler(driver.clip).weight == 0)
            return false;
        const Transform& now = object->transform();
        return driver.channel->property == Property::translation
                   ? now.position != wanted.position
                   : driver.channel->property == Property::rotation && now.rotation != wanted.rotation;
    });
}

void AnimatedNode::place(Transform transform) const {
    // A hidden object is known by this scale, so that hiding needs no state of its own.
    const DVec3 hidden_scale(least_scale > 0 ? least_scale : vanishing);
    const Transform before = object->transform();
    const bool hidden = largest_part(transform.scale) <= least_scale;
    transform.scale = hidden ? hidden_scale : with_thickness(transform.scale);
    if (hidden && object->set_as_active()) object->set_active(false);
    if (transform == before) return;
    try {
        object->set_transform(transform);
        if (!hidden && starts_active && before.scale == hidden_scale) object->set_active(true);
    } catch (const Error&) {
        // Some collider below cannot be made so thin or so small, and so the object keeps the size that it had.
        object->set_transform({transform.position, transform.rotation, before.scale});
    }
}

void ReshapedMesh::reshape_collider() const {
    const Mesh* mesh = object ? object->get<Mesh>() : nullptr;
    Collider* collider = mesh != nullptr ? object->get<Collider>() : nullptr;
    const auto* triangles = collider != nullptr ? std::get_if<TriangleMesh>(&collider->definition().shape) : nullptr;
    if (triangles == nullptr || triangle_count(*mesh->data()) > most_reshaped_triangles) return;
    // A collider with other triangles was not made from this mesh.
    if (triangles->mesh->triangles().size() != triangle_count(*mesh->data())) return;

    std::vector<DTriangle> posed;
    for (const Primitive& part : deformed_mesh(*mesh->data(), mesh->pose()).primitives) {
        const auto corner = [&](std::size_t i) { return DVec3(part.positions[part.indices[i]]); };
        for (std::size_t i = 0; i < part.indices.size(); i += 3)
            posed.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
    Collider::Definition definition = collider->definition();
    definition.shape = TriangleMesh{std::make_shared<const CollisionMesh>(posed), triangles->one_sided};
    definition.baked = false;
    collider->set_definition(definition);
}

AnimationRig::AnimationRig(std::shared_ptr<const Model> source, std::span<const Handle> objects)
    : model(std::move(source)), clips(model->clips.size()) {
    if (objects.size() != model->nodes.size()) throw Error("an animation needs an object for each node of its model");
    std::map<int, AnimatedNode> driven;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        clips[clip].closed = ends_as_it_began(model->clips[clip]);
        clips[clip].loops = clip_loops(model->clips[clip]);
        for (const AnimationChannel& channel : model->clips[clip].channels) {
            GameObject* object = objects[channel.node].get();
            if (object == nullptr) continue;
            if (!driven.contains(channel.node))
                driven[channel.node] = animated_node(model->nodes[channel.node], *object);
            add_driver(driven[channel.node], clip, channel);
        }
    }
    for (auto& [index, node] : driven) {
        for (const AnimatedNode::Driver& driver : node.drivers) clips[driver.clip].nodes.push_back(nodes.size());
        node_numbers[node.object->id()] = nodes.size();
        nodes.push_back(std::move(node));
    }
    for (ClipTies& ties : clips) sort_and_unique(ties.nodes);
    bind_meshes(objects);
}

void AnimationRig::bind_meshes(std::span<const Handle> objects) {
    const auto note = [&](GameObject& object, std::size_t clip) {
        reshaped.try_emplace(object.id(), ReshapedMesh{object}).first->second.clips.push_back(clip);
    };
    for (std::size_t i = 0; i < objects.size(); ++i) {
        Mesh* mesh = objects[i] && !model->nodes[i].morph_weights.empty() ? objects[i]->get<Mesh>() : nullptr;
        if (mesh != nullptr) mesh->set_morph_weights(model->nodes[i].morph_weights);
    }
    for (const AnimatedNode& node : nodes)
        for (const auto& [clip, channel] : node.drivers)
            if (channel->property == Property::weights) note(*node.object, clip);

    for (const SkinBinding& skin : model->skins) {
        Mesh* mesh = objects[skin.node] ? objects[skin.node]->get<Mesh>() : nullptr;
        std::vector<Handle> joints;
        for (const int joint : skin.joints)
            if (objects[joint]) joints.push_back(objects[joint]);
        if (mesh == nullptr || joints.size() != skin.joints.size()) continue;
        std::vector<std::size_t> moving = clips_carrying(mesh->object());
        for (const Handle& joint : joints) std::ranges::copy(clips_carrying(*joint), std::back_inserter(moving));
        sort_and_unique(moving);
        for (const std::size_t clip : moving) note(mesh->object(), clip);
        mesh->set_skin(std::move(joints), skin.inverse_binds);
    }
}

const AnimatedNode* AnimationRig::node_of(const GameObject& object) const {
    const auto found = node_numbers.find(object.id());
    return found == node_numbers.end() ? nullptr : &nodes[found->second];
}

std::vector<std::size_t> AnimationRig::rivals_of(std::size_t clip) const {
    std::vector<std::size_t> rivals;
    for (const std::size_t number : clips[clip].nodes) {
        std::array<bool, 4> driven{};
        for (const auto& [other, channel] : nodes[number].drivers)
            if (other == clip) driven.at(static_cast<std::size_t>(channel->property)) = true;
        for (const auto& [other, channel] : nodes[number].drivers)
            if (other != clip && driven.at(static_cast<std::size_t>(channel->property))) rivals.push_back(other);
    }
    sort_and_unique(rivals);
    return rivals;
}

std::vector<std::size_t> AnimationRig::clips_carrying(const GameObject& object) const {
    std::vector<std::size_t> found;
    for (const GameObject* link = &object; link != nullptr; link = link->parent())
        if (const AnimatedNode* node = node_of(*link))
            for (const auto& [clip, channel] : node->drivers)
                if (channel->property != Property::weights) found.push_back(clip);
    sort_and_unique(found);
    return found;
}
} // namespace amble::detail
