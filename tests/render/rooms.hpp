#pragma once
#include "amble/model/shape_mesh.hpp"
#include "render/studio.hpp"

namespace amble::testing {
inline const Material grey_paint{.base_color = {0.5f, 0.5f, 0.5f, 1}};
inline const Environment no_sky{
    .sun_color = Vec3(0), .zenith_color = Vec3(0), .horizon_color = Vec3(0), .ground_color = Vec3(0), .ambient = 0};

/// Boxes and lamps under a black sky, all moved by `place`.
struct Building {
    explicit Building(const Affine& placement = {}) : place(placement) {}

    MeshInstance& add_box(const DBounds& box, const Material& material) {
        return meshes.emplace_back(MeshInstance{shape_mesh(Box{box.size() / 2.0}, std::make_shared<Material>(material)),
                                                place * Affine{.offset = box.center()}});
    }

    /// Six walls 15 cm thick around `inside`. The last is the ceiling.
    void add_room(const DBounds& inside, const Material& material) {
        for (const int axis : {0, 2, 1}) {
            DBounds low = inside.grown(0.15);
            DBounds high = low;
            low.max[axis] = inside.min[axis];
            high.min[axis] = inside.max[axis];
            add_box(low, material);
            add_box(high, material);
        }
    }

    void add_lamp(const DVec3& position, float candela) {
        lights.push_back({{.intensity = candela, .unit = 1}, place * Affine{.offset = position}});
    }

    [[nodiscard]] Frame frame(const DVec3& eye = DVec3(1), const DQuat& rotation = rotation_from(0)) const {
        return {.view = {.eye = place * eye, .rotation = rotation, .fov = 90},
                .environment = no_sky,
                .still = std::make_shared<std::vector<MeshInstance>>(meshes),
                .lights = lights};
    }

    Affine place;
    std::vector<MeshInstance> meshes;
    std::vector<PlacedLight> lights;
};
} // namespace amble::testing
