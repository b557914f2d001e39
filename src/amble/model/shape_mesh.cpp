#include "amble/model/shape_mesh.hpp"

#include <numeric>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
void add_vertex(Primitive& primitive, const Vec3& position, const Vec3& normal, const Vec2& uv) {
    primitive.positions.push_back(position);
    primitive.normals.push_back(normal);
    primitive.uvs[0].push_back(uv);
}

/// Joins vertices that lie in rows from the top, each from left to right.
void join_rows(Primitive& primitive, std::uint32_t row_length) {
    for (std::uint32_t here = 0; here + row_length < primitive.positions.size(); ++here) {
        if ((here + 1) % row_length == 0) continue;
        const std::uint32_t below = here + row_length;
        primitive.indices.insert(primitive.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
    }
}

/// Rightwards and downwards, for someone upright who looks at a face.
std::pair<Vec3, Vec3> face_axes(const Vec3& normal) {
    const Vec3 level = unit_or_zero(cross(Vec3{0, 1, 0}, normal));
    const Vec3 right = level == Vec3{0} ? Vec3{1, 0, 0} : level;
    return {right, cross(right, normal)};
}

Primitive primitive_of(const convex::Polyhedron& solid) {
    Primitive primitive;
    for (int face = 0; face < solid.face_count(); ++face) {
        const convex::Topology::Loop& loop = solid.topology->faces[face];
        const auto [right, down] = face_axes(solid.normal[face]);
        const auto flattened = [&](int corner) {
            return Vec3{dot(solid.corner[corner], right), dot(solid.corner[corner], down), 0};
        };
        Bounds extent;
        for (const int corner : loop) extent.add(flattened(corner));

        const auto first = static_cast<std::uint32_t>(primitive.positions.size());
        for (const int corner : loop) {
            add_vertex(primitive, solid.corner[corner], solid.normal[face],
                       Vec2(flattened(corner) - extent.min) / Vec2(extent.size()));
        }
        for (std::uint32_t i = 2; i < loop.size(); ++i) {
            primitive.indices.insert(primitive.indices.end(), {first, first + i - 1, first + i});
        }
    }
    return primitive;
}

Primitive primitive_of(const convex::PlacedBox& box) {
    return primitive_of(convex::polyhedron_of(box));
}

Primitive primitive_of(const convex::PlacedCapsule& rod) {
    constexpr int step = 15; // Degrees: the outline is within 1% of the radius.
    const float top = rod.to.y + rod.radius;
    Primitive primitive;
    const auto add_ring = [&](const Vec3& center, int latitude) {
        for (int longitude = 0; longitude <= 360; longitude += step) {
            const Vec3 normal = look_direction(longitude, latitude);
            const Vec3 position = center + normal * rod.radius;
            add_vertex(primitive, position, normal,
                       {static_cast<float>(longitude) / 360, (top - position.y) / (2 * top)});
        }
    };
    for (int latitude = 90; latitude >= 0; latitude -= step) add_ring(rod.to, latitude);
    for (int latitude = rod.from == rod.to ? -step : 0; latitude >= -90; latitude -= step) add_ring(rod.from, latitude);
    join_rows(primitive, 360 / step + 1);
    return primitive;
}

Primitive primitive_of(const convex::HalfSpace& space) {
    constexpr int reach = 1000; // Metres.
    constexpr int step = 50;
    const auto [right, down] = face_axes(space.normal);
    Primitive primitive;
    for (int v = -reach; v <= reach; v += step) {
        for (int u = -reach; u <= reach; u += step) {
            const Vec2 uv(u, v);
            add_vertex(primitive, right * uv.x + down * uv.y, space.normal, uv);
        }
    }
    join_rows(primitive, 2 * reach / step + 1);
    return primitive;
}

Primitive primitive_of(const TriangleMesh& shape) {
    Primitive primitive;
    for (const Triangle& triangle : shape.mesh->triangles()) {
        for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
            primitive.positions.emplace_back(DVec3(corner) + shape.mesh->origin());
        }
    }
    primitive.indices.resize(primitive.positions.size());
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);
    return primitive;
}
} // namespace

std::shared_ptr<const MeshData> shape_mesh(const Shape& shape, std::shared_ptr<const Material> material) {
    auto mesh = std::make_shared<MeshData>();
    Primitive& primitive = mesh->primitives.emplace_back(std::visit(
        []<class Kind>(const Kind& kind) {
            if constexpr (std::same_as<Kind, TriangleMesh>) {
                return primitive_of(kind);
            } else {
                return primitive_of(convex::form_of(kind, {}));
            }
        },
        shape));
    primitive.material = std::move(material);
    for (const Vec3& position : primitive.positions) mesh->bounds.add(position);
    return mesh;
}

std::shared_ptr<const MeshData> shape_mesh(const Shape& shape, const Vec3& color) {
    return shape_mesh(shape, std::make_shared<const Material>(Material{.base_color = {color, 1}}));
}
} // namespace amble
