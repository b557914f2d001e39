#include "amble/world/level/types/joint_keys.hpp"

#include <algorithm>
#include <numbers>
#include <stdexcept>

#include "amble/support/text.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/play/find.hpp"

namespace amble {
namespace {
enum class JointType { hinge, slider, ball, rope, spring, weld, custom };

constexpr Range joint_range{-1e6, 1e6};
// The stiffness of a spring that names none, in newtons a metre. It holds 10 kg 10 cm out.
constexpr float default_spring_stiffness = 1000;

struct JointKeys {
    JointType type = JointType::weld;
    std::string connected;
    DVec3 anchor{0};
    DVec3 axis{0, 1, 0};
    std::optional<DVec3> connected_anchor;
    std::optional<float> min;
    std::optional<float> max;
    std::optional<float> length;
    std::optional<float> stiffness;
    float damping = 0;
    float target = 0;
    std::optional<float> motor_speed;
    std::optional<float> motor_force;
    JointDefinition custom; ///< Also holds the keys that every type has.
    std::string unused_key; ///< One that was given, and means nothing for this type.
};

// A file gives angles in degrees. Stiffness and damping stay in newton metres for each radian.
float in_joint_units(float value, Freedom freedom) {
    return freedom == Freedom::angular ? value * (std::numbers::pi_v<float> / 180) : value;
}

void describe_joint_limit(Fields& fields, JointLimit& limit) {
    enum class AxisSet { x, y, z, xy, xz, yz, xyz };
    constexpr std::array<glm::bvec3, 7> flags{{{true, false, false},
                                               {false, true, false},
                                               {false, false, true},
                                               {true, true, false},
                                               {true, false, true},
                                               {false, true, true},
                                               {true, true, true}}};
    AxisSet axes = AxisSet::xyz;
    std::optional<float> min;
    std::optional<float> max;
    fields.choice("type", limit.freedom, {"linear", "angular"}, "Along the axes, or about them");
    fields.choice("axes", axes, {"x", "y", "z", "xy", "xz", "yz", "xyz"}, "Of the joint's frame, whose X is 'axis'");
    fields.read("min", min, "Metres or degrees", joint_range);
    fields.read("max", max, "Metres or degrees", joint_range);
    fields.read("stiffness", limit.stiffness, "Makes the limit soft", not_negative);
    fields.read("damping", limit.damping, "Beyond a soft limit", not_negative);
    limit.axes = flags[static_cast<std::size_t>(axes)];
    limit.min = in_joint_units(min.value_or(-unlimited), limit.freedom);
    limit.max = in_joint_units(max.value_or(unlimited), limit.freedom);
}

void describe_joint_drive(Fields& fields, JointDrive& drive) {
    std::optional<float> force;
    fields.choice("type", drive.freedom, {"linear", "angular"}, "Along the axis, or about it");
    fields.choice("axis", drive.axis, {"x", "y", "z"}, "Of the joint's frame, whose X is 'axis'");
    fields.read("target", drive.position_target, "Metres or degrees", joint_range);
    fields.read("speed", drive.velocity_target, "Metres or degrees a second", joint_range);
    fields.read("stiffness", drive.stiffness, "Towards the target", not_negative);
    fields.read("damping", drive.damping, "Towards the speed", not_negative);
    fields.read("force", force, "The most that it gives, in newtons or newton metres", not_negative);
    fields.read("acceleration", drive.acceleration, "Whether stiffness and damping are scaled by the mass");
    drive.position_target = in_joint_units(drive.position_target, drive.freedom);
    drive.velocity_target = in_joint_units(drive.velocity_target, drive.freedom);
    drive.max_force = force.value_or(unlimited);
}

template <class Item>
void read_joint_list(Fields& fields, std::string_view key, std::vector<Item>& items, void (*describe)(Fields&, Item&),
                     std::string_view help) {
    static const Fields described = [&] {
        Fields keys;
        Item item;
        describe(keys, item);
        return keys;
    }();
    static const std::string schema = Json::object({{"type", "array"}, {"items", detail::schema_of(described)}}).dump();
    for (const Json& entry : fields.any(key, schema, help).items()) {
        detail::check_keys(described, entry);
        Fields keys(entry);
        describe(keys, items.emplace_back());
    }
}

// The keys that only some types use.
std::vector<std::string_view> optional_keys_of(JointType type) {
    switch (type) {
    case JointType::hinge:
    case JointType::slider: return {"min", "max", "stiffness", "damping", "target", "motor-speed", "motor-force"};
    case JointType::ball: return {"min", "max", "damping"};
    case JointType::rope:
    case JointType::spring: return {"length", "stiffness", "damping"};
    default: return {};
    }
}

void describe_joint(Fields& fields, JointKeys& keys) {
    fields.choice("type", keys.type, {"hinge", "slider", "ball", "rope", "spring", "weld", "custom"},
                  "A custom joint has only its 'limits' and 'drives'");
    fields.require("type");
    fields.object_name("connected", keys.connected, "The name of the other object; the world if left out");
    fields.read("anchor", keys.anchor, "Where the joint is, in the object's own space");
    fields.read("axis", keys.axis, "That a hinge turns about, a slider runs along, and a ball joint's cone surrounds");
    fields.read("connected-anchor", keys.connected_anchor,
                "The other end, in the connected object's space; with no object, in this one's as it starts");
    fields.read("min", keys.min, "A hinge's least angle in degrees, a slider's offset, or a ball joint's twist",
                joint_range);
    fields.read("max", keys.max, "The greatest of the same", joint_range);
    std::optional<float> cone;
    fields.read("cone", cone, "Degrees by which a ball joint's axis may swing", Range{0, 180});
    fields.read("length", keys.length, "Of a rope, or of a spring at rest; as it starts if left out", Range{0, 1e6});
    fields.read("stiffness", keys.stiffness, "Newtons a metre; for a hinge, newton metres a radian", not_negative);
    fields.read("damping", keys.damping, "The same, for each metre or radian a second", not_negative);
    fields.read("target", keys.target, "The angle or offset to which 'stiffness' pulls a hinge or a slider",
                joint_range);
    fields.read("motor-speed", keys.motor_speed, "Degrees a second for a hinge, or metres for a slider", joint_range);
    fields.read("motor-force", keys.motor_force, "The motor's greatest torque or force; with no speed, friction",
                not_negative);
    std::optional<float> force;
    std::optional<float> torque;
    fields.read("break-force", force, "Newtons", above_zero);
    fields.read("break-torque", torque, "Newton metres", above_zero);
    keys.custom.break_force = force.value_or(unlimited);
    keys.custom.break_torque = torque.value_or(unlimited);
    fields.read("collide", keys.custom.collide, "Whether the two bodies still collide with each other");
    read_joint_list(fields, "limits", keys.custom.limits, describe_joint_limit, "Further limits");
    read_joint_list(fields, "drives", keys.custom.drives, describe_joint_drive, "Further drives");
    if (cone) keys.custom.limits.push_back(ball_joint(in_joint_units(*cone, Freedom::angular)).limits.back());

    const std::vector<std::string_view> used = optional_keys_of(keys.type);
    for (const char* key : {"min", "max", "length", "stiffness", "damping", "target", "motor-speed", "motor-force"})
        if (fields.has(key) && std::ranges::count(used, key) == 0) keys.unused_key = key;
    if (cone && keys.type != JointType::ball) keys.unused_key = "cone";
    if (fields.has("target") || (keys.type == JointType::rope && fields.has("damping"))) fields.require("stiffness");
}

JointDefinition axial_joint(const JointKeys& keys, Freedom freedom) {
    const float min = in_joint_units(keys.min.value_or(-unlimited), freedom);
    const float max = in_joint_units(keys.max.value_or(unlimited), freedom);
    JointDefinition joint = freedom == Freedom::angular ? hinge_joint(min, max) : slider_joint(min, max);
    if (keys.stiffness || keys.damping > 0)
        joint.drives.push_back({.freedom = freedom,
                                .position_target = in_joint_units(keys.target, freedom),
                                .stiffness = keys.stiffness.value_or(0),
                                .damping = keys.damping});
    if (keys.motor_speed || keys.motor_force)
        joint.drives.push_back(joint_motor(freedom, in_joint_units(keys.motor_speed.value_or(0), freedom),
                                           keys.motor_force.value_or(unlimited)));
    return joint;
}

JointDefinition named_joint(const JointKeys& keys, float length) {
    JointDefinition joint;
    switch (keys.type) {
    case JointType::hinge: return axial_joint(keys, Freedom::angular);
    case JointType::slider: return axial_joint(keys, Freedom::linear);
    case JointType::ball:
        joint = ball_joint();
        joint.limits.back() = axial_joint(keys, Freedom::angular).limits.back();
        for (int axis = 0; axis < 3 && keys.damping > 0; ++axis)
            joint.drives.push_back({.freedom = Freedom::angular, .axis = axis, .damping = keys.damping});
        return joint;
    case JointType::rope:
        joint = rope_joint(length);
        joint.limits[0].stiffness = keys.stiffness;
        joint.limits[0].damping = keys.damping;
        return joint;
    case JointType::spring:
        return spring_joint(length, keys.stiffness.value_or(default_spring_stiffness), keys.damping);
    case JointType::weld: return weld_joint();
    default: return joint;
    }
}

JointDefinition constraint_of(const JointKeys& keys, float length) {
    const JointDefinition named = named_joint(keys, length);
    JointDefinition all = keys.custom;
    all.limits.insert(all.limits.begin(), named.limits.begin(), named.limits.end());
    all.drives.insert(all.drives.begin(), named.drives.begin(), named.drives.end());
    return all;
}

bool spans_a_length(JointType type) {
    return type == JointType::rope || type == JointType::spring;
}

void fit_joint(const JointKeys& keys, const Pose& frame, GameObject& object) {
    Joint::Definition joint{.frame = frame};
    GameObject* other = keys.connected.empty() ? nullptr : &find_nearest(object, keys.connected);
    if (other != nullptr) joint.connected = *other;
    double length = 0;
    if (keys.connected_anchor || spans_a_length(keys.type)) {
        const DVec3 anchor = keys.connected_anchor.value_or(DVec3(0));
        const DVec3 in_world = (other != nullptr ? *other : object).placement() * anchor;
        const DQuat turn = object.world_rotation() * frame.rotation;
        joint.connected_frame = other != nullptr ? Pose{anchor, normalize(conjugate(other->world_rotation()) * turn)}
                                                 : Pose{in_world, normalize(turn)};
        length = distance(in_world, object.placement() * frame.position);
    }
    joint.constraint = constraint_of(keys, keys.length.value_or(static_cast<float>(length)));
    object.add<Joint>(joint);
}

Fitting prepare_joint(const JointKeys& keys, Site& /*site*/) {
    if (!keys.unused_key.empty())
        throw std::invalid_argument(quote(keys.unused_key) + " means nothing for this type of joint");
    if (keys.type == JointType::rope && keys.connected.empty() && !keys.connected_anchor && !keys.length)
        throw std::invalid_argument("a rope needs 'connected', 'connected-anchor' or 'length'");
    validate(constraint_of(keys, 0));
    return [keys, frame = joint_frame(keys.anchor, keys.axis)](GameObject& object) { fit_joint(keys, frame, object); };
}
} // namespace

void add_joint_type(ComponentTypes& types) {
    types.add_prepared<JointKeys>("joint", "Joins its body to another object's, or to the world", describe_joint,
                                  prepare_joint);
}
} // namespace amble
