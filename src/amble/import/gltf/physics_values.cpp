#include "amble/import/gltf/physics_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
using declared::Geometry;

// Far above any real value, and low enough for the solver's floats.
constexpr double largest_length = 1e6;
constexpr double largest_amount = 1e12;

double number_within(const Json& value, double absent, double least, double most) {
    if (!value.present()) return absent;
    if (!(value.number() >= least && value.number() <= most))
        value.fail(fmt::format("must be from {:g} to {:g}, not {:g}", least, most, value.number()));
    return value.number();
}

double positive_length(const Json& value, double absent) {
    if (value.present() && !(value.number() > 0)) value.fail(fmt::format("must be above 0, not {:g}", value.number()));
    return number_within(value, absent, 0, largest_length);
}

DVec3 vector_within(const Json& value, double least, double most) {
    if (!value.present()) return DVec3(0);
    static_cast<void>(value.numbers(3));
    DVec3 vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = number_within(value.items()[axis], 0, least, most);
    return vector;
}

// The place of the value's text among `words`.
std::size_t word_among(const Json& value, std::initializer_list<std::string_view> words) {
    const auto* found = std::ranges::find(words, value.text());
    if (found == words.end())
        value.fail(fmt::format("must be one of {}, not {}", fmt::join(words, ", "), quote(value.text())));
    return static_cast<std::size_t>(found - words.begin());
}

// A capsule or a cylinder. Godot, and OMI's earlier drafts, give one radius, and a capsule's height from tip to tip.
Geometry round_shape(Geometry::Kind kind, const Json& sizes, PhysicsDialect dialect) {
    const bool omi = dialect == PhysicsDialect::omi, capsule = kind == Geometry::Kind::capsule;
    const double radius = positive_length(sizes["radius"], omi ? 0.5 : 0.25);
    Geometry shape{.kind = kind,
                   .top_radius = number_within(sizes["radiusTop"], radius, 0, largest_length),
                   .bottom_radius = number_within(sizes["radiusBottom"], radius, 0, largest_length)};
    if (shape.top_radius == 0 && shape.bottom_radius == 0) sizes.fail("needs a radius above 0 at one end at least");
    if (omi && capsule && sizes["radius"].present())
        shape.height = std::max(positive_length(sizes["height"], 2) - 2 * radius, 0.0);
    else if (omi)
        shape.height = positive_length(sizes["height"], capsule ? 1 : 2);
    else
        shape.height = positive_length(sizes["height"], 0.5);
    return shape;
}

declared::CombineMode combine_mode(const Json& value) {
    if (!value.present()) return declared::CombineMode::average;
    return static_cast<declared::CombineMode>(word_among(value, {"average", "minimum", "maximum", "multiply"}));
}

std::vector<std::string> system_names(const Json& list) {
    if (list.items().size() > limits::filter_systems)
        list.fail(fmt::format("has more names than the limit of {}", limits::filter_systems));
    std::vector<std::string> names;
    for (const Json& name : list.items()) names.push_back(name.text());
    std::ranges::sort(names);
    return names;
}

// Khronos writes infinity as 0. For OMI, 0 means that the inertia is to be computed.
std::optional<DVec3> principal_moments(const Json& value, PhysicsDialect dialect) {
    DVec3 moments = vector_within(value, 0, largest_amount);
    const bool has_zero = glm::any(glm::equal(moments, DVec3(0)));
    if (!value.present() || (dialect == PhysicsDialect::omi && has_zero)) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis)
        if (moments[axis] == 0) moments[axis] = declared::unlimited;
    return moments;
}

int axis_number(const Json& value) {
    if (value.whole() > 2) value.fail(fmt::format("must be 0, 1 or 2, not {}", value.whole()));
    return static_cast<int>(value.whole());
}

declared::AxisLimit read_axis_limit(const Json& source, bool angular, PhysicsDialect dialect) {
    declared::AxisLimit limit{.angular = angular};
    const std::span<const Json> axes = source[limit.angular ? "angularAxes" : "linearAxes"].items();
    for (const Json& axis : axes) limit.axes[axis_number(axis)] = true;
    limit.min = source["min"].number_or(limit.min);
    limit.max = source["max"].number_or(limit.max);
    if (limit.min > limit.max) source["min"].fail(fmt::format("is {:g}, which is above 'max'", limit.min));
    if (limit.max < (axes.size() > 1 ? 0 : -largest_length)) source["max"].fail("is so low that nothing can meet it");
    if (limit.min > largest_length) source["min"].fail("is so high that nothing can meet it");
    limit.stiffness = number_within(source["stiffness"], limit.stiffness, 0, declared::unlimited);
    limit.damping = number_within(source["damping"], 0, 0, largest_amount);
    // Godot writes its solver's softness here, a share from 0 to 1. In newtons a metre that would hold nothing up.
    if (limit.stiffness > largest_amount || (dialect == PhysicsDialect::omi && limit.stiffness <= 1))
        limit.stiffness = declared::unlimited;
    return limit;
}

declared::AxisDrive read_axis_drive(const Json& source) {
    declared::AxisDrive drive{.angular = word_among(source.at("type"), {"linear", "angular"}) == 1};
    drive.axis = axis_number(source.at("axis"));
    drive.accelerates = source["mode"].present() && word_among(source["mode"], {"force", "acceleration"}) == 1;
    drive.position = number_within(source["positionTarget"], 0, -largest_length, largest_length);
    drive.velocity = number_within(source["velocityTarget"], 0, -largest_length, largest_length);
    drive.stiffness = number_within(source["stiffness"], 0, 0, largest_amount);
    drive.damping = number_within(source["damping"], 0, 0, largest_amount);
    drive.max_force = number_within(source["maxForce"], drive.max_force, 0, declared::unlimited);
    return drive;
}
} // namespace

std::optional<Geometry> read_implicit_shape(const Json& shape, PhysicsDialect dialect, const Json*& mesh) {
    const std::string& type = shape.at("type").text();
    // OMI's earlier drafts have the sizes beside the type.
    const Json& sizes = shape[type].present() || dialect == PhysicsDialect::khronos ? shape[type] : shape;
    if (type == "capsule") return round_shape(Geometry::Kind::capsule, sizes, dialect);
    if (type == "cylinder") return round_shape(Geometry::Kind::cylinder, sizes, dialect);
    if (type == "sphere") {
        const double radius = positive_length(sizes["radius"], 0.5);
        return Geometry{.kind = Geometry::Kind::sphere, .top_radius = radius, .bottom_radius = radius};
    }
    if (type == "box") {
        Geometry box;
        if (sizes["size"].present()) static_cast<void>(sizes["size"].numbers(3));
        int axis = 0;
        for (const Json& length : sizes["size"].items()) box.size[axis++] = positive_length(length, 1);
        return box;
    }
    if (type == "plane") {
        const DVec3 size{positive_length(sizes["sizeX"], declared::unlimited), 0,
                         positive_length(sizes["sizeZ"], declared::unlimited)};
        return Geometry{
            .kind = Geometry::Kind::plane, .size = size, .double_sided = sizes["doubleSided"].flag_or(false)};
    }
    if (dialect != PhysicsDialect::omi || (type != "convex" && type != "trimesh")) return std::nullopt;
    mesh = &sizes.at("mesh");
    return Geometry{.kind = type == "convex" ? Geometry::Kind::hull : Geometry::Kind::triangles};
}

declared::PhysicsMaterial read_physics_material(ImportJob& job, const Json& material) {
    declared::PhysicsMaterial read;
    const double at_rest = number_within(material["staticFriction"], read.friction, 0, largest_length);
    read.friction = number_within(material["dynamicFriction"], read.friction, 0, largest_length);
    if (material["staticFriction"].present() && at_rest != read.friction)
        job.warn("a physics material's staticFriction was left out; its dynamicFriction holds at rest too");
    read.restitution = number_within(material["restitution"], 0, 0, largest_length);
    if (read.restitution > 1) job.warn("a physics material's restitution was lowered to 1");
    read.restitution = std::min(read.restitution, 1.0);
    read.friction_combine = combine_mode(material["frictionCombine"]);
    read.restitution_combine = combine_mode(material["restitutionCombine"]);
    return read;
}

declared::CollisionFilter read_collision_filter(const Json& filter) {
    declared::CollisionFilter read{.systems = system_names(filter["collisionSystems"])};
    read.accepted = system_names(filter["collideWithSystems"]);
    read.refused = system_names(filter["notCollideWithSystems"]);
    read.exclusive = filter["collideWithSystems"].present();
    return read;
}

std::optional<declared::BodyMotion> read_body_motion(const Json& motion, PhysicsDialect dialect) {
    declared::BodyMotion read{.kinematic = motion["isKinematic"].flag_or(false)};
    if (dialect == PhysicsDialect::omi) {
        // The last three are from OMI's earlier drafts.
        const std::size_t type =
            word_among(motion.at("type"), {"static", "kinematic", "dynamic", "character", "rigid", "vehicle"});
        if (type == 0) return std::nullopt;
        read.kinematic = type == 1 || type == 3;
        read.mass = 1;
    }
    if (motion["mass"].present()) read.mass = number_within(motion["mass"], 0, 0, largest_amount);
    if (read.mass == 0) read.mass = declared::unlimited;
    if (motion["centerOfMass"].present())
        read.center_of_mass = vector_within(motion["centerOfMass"], -largest_length, largest_length);
    read.inertia = principal_moments(motion["inertiaDiagonal"], dialect);
    if (const Json& turn = motion["inertiaOrientation"]; turn.present()) {
        const std::vector<double> xyzw = turn.numbers(4);
        const DQuat rotation(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
        if (!std::isnormal(glm::length(rotation))) turn.fail("must be a rotation");
        read.inertia_axes = glm::normalize(rotation);
    }
    read.velocity = vector_within(motion["linearVelocity"], -largest_length, largest_length);
    read.spin = vector_within(motion["angularVelocity"], -largest_length, largest_length);
    read.gravity_factor = number_within(motion["gravityFactor"], 1, -largest_length, largest_length);
    return read;
}

declared::JointDescription read_joint_description(const Json& joint, PhysicsDialect dialect) {
    declared::JointDescription read;
    for (const Json& limit : joint["limits"].items()) {
        // Godot writes both kinds of axis in one limit if they share its numbers.
        const bool linear = !limit["linearAxes"].items().empty(), angular = !limit["angularAxes"].items().empty();
        if (!linear && !angular) limit.fail("must each have 'linearAxes' or 'angularAxes'");
        if (linear) read.limits.push_back(read_axis_limit(limit, false, dialect));
        if (angular) read.limits.push_back(read_axis_limit(limit, true, dialect));
    }
    for (const Json& drive : joint["drives"].items()) read.drives.push_back(read_axis_drive(drive));
    if (std::max(read.limits.size(), read.drives.size()) > limits::joint_parts)
        joint.fail(fmt::format("has a joint with more limits or drives than the limit of {}", limits::joint_parts));
    return read;
}
} // namespace amble::importing
