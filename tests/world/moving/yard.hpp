#pragma once
#include "testing/box_mesh.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
/// A Playroom with the defaults of format 2, and machines that move at a steady velocity.
struct MachineYard : Playroom {
    explicit MachineYard(std::vector<SettingValue> settings = {}) : Playroom(std::move(settings), Defaults::format_2) {}

    GameObject& solid(const DVec3& middle, Shape shape) {
        GameObject& object = world.create("solid", {middle});
        object.add<Collider>(std::move(shape));
        return object;
    }

    GameObject& machine(const DVec3& middle, Shape shape, const DVec3& velocity) {
        GameObject& object = solid(middle, std::move(shape));
        object.add<Rigidbody>({.motion = Motion::kinematic}).set_velocity(velocity);
        return object;
    }
};

/// A box as a shape, and the same box as a mesh.
inline std::vector<Shape> box_and_mesh(const Vec3& half) {
    return {Box{half}, box_mesh(half)};
}
} // namespace amble::testing
