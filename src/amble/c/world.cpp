// Worlds, their pieces, and casts.
#include <algorithm>
#include <cstring>

#include "amble/c/objects.hpp"
#include "amble/physics/coupling/passengers.hpp"
#include "amble/physics/mover/move_context.hpp"

namespace amble::c {
namespace {
constexpr std::size_t most_triangles = 50'000'000; // Of one piece.

// The caller's numbers need not be aligned.
template <class Number>
Number read_at(const void* numbers, std::size_t offset) {
    Number number;
    std::memcpy(&number, static_cast<const char*>(numbers) + offset, sizeof number);
    return number;
}

template <class Number>
amble_vec3 vertex_at(const amble_mesh& mesh, std::size_t index) {
    const std::size_t start = index * (mesh.vertex_stride != 0 ? mesh.vertex_stride : 3 * sizeof(Number));
    const auto axis = [&](std::size_t i) -> double {
        return read_at<Number>(mesh.vertices, start + i * sizeof(Number));
    };
    return {axis(0), axis(1), axis(2)};
}

void check_mesh(const amble_mesh& mesh, std::size_t corners) {
    const auto require = [](bool condition, const char* message) {
        if (!condition) throw std::invalid_argument(message);
    };
    const std::size_t vertex_size = 3 * (mesh.vertex_type == AMBLE_DOUBLE ? sizeof(double) : sizeof(float));
    require(mesh.vertices != nullptr, "vertices must not be NULL");
    require(mesh.vertex_type == AMBLE_FLOAT || mesh.vertex_type == AMBLE_DOUBLE,
            "vertex_type must be AMBLE_FLOAT or AMBLE_DOUBLE");
    require(mesh.index_type == AMBLE_UINT32 || mesh.index_type == AMBLE_UINT16,
            "index_type must be AMBLE_UINT32 or AMBLE_UINT16");
    require(mesh.vertex_stride == 0 || mesh.vertex_stride >= vertex_size, "vertex_stride is less than one vertex");
    require(mesh.indices != nullptr || mesh.index_count == 0, "there is an index_count, but indices is NULL");
    require(corners > 0 && corners % 3 == 0, "a mesh needs three indices, or else three vertices, for each triangle");
    require(corners / 3 <= most_triangles, "a piece may have at most 50 million triangles");
}

std::vector<DTriangle> triangles_of(const amble_mesh& mesh, const WorldObject& world) {
    const std::size_t corners = mesh.indices != nullptr ? mesh.index_count : mesh.vertex_count;
    check_mesh(mesh, corners);
    const auto corner = [&](std::size_t i) {
        std::size_t index = i;
        if (mesh.indices != nullptr)
            index = mesh.index_type == AMBLE_UINT16 ? read_at<std::uint16_t>(mesh.indices, 2 * i)
                                                    : read_at<std::uint32_t>(mesh.indices, 4 * i);
        if (index >= mesh.vertex_count)
            throw std::invalid_argument("index " + std::to_string(i) + " is " + std::to_string(index) +
                                        ", past the last vertex");
        return world.in(mesh.vertex_type == AMBLE_DOUBLE ? vertex_at<double>(mesh, index)
                                                         : vertex_at<float>(mesh, index));
    };
    std::vector<DTriangle> triangles;
    triangles.reserve(corners / 3);
    for (std::size_t i = 0; i < corners; i += 3) triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    return triangles;
}

Pose pose_from(const amble_pose& given, const WorldObject& world) {
    const auto& [x, y, z, w] = given.rotation;
    const DQuat rotation(w, world.in({x, y, z}));
    const Pose pose{world.in(given.position),
                    dot(rotation, rotation) == 0 ? DQuat(1, 0, 0, 0) : rotation / length(rotation)};
    validate(pose);
    return pose;
}

void carry_and_push(WorldObject& world, double seconds) {
    std::vector<detail::Passenger> passengers;
    passengers.reserve(world.movers.size());
    for (MoverObject* mover : world.movers)
        passengers.push_back({.mover = &mover->mover,
                              .filter = mover->filter,
                              .carrier = mover->ground(),
                              .pressed = mover->crusher.has_value()});
    std::ranges::sort(world.jumped);
    detail::move_passengers(world.simulation, passengers, {seconds, world.jumped});
    world.jumped.clear();
    for (std::size_t i = 0; i < passengers.size(); ++i) world.movers[i]->crusher = passengers[i].crusher;
}

// The next piece may be given the same id.
void forget_collider(MoverObject& object, ColliderId gone) {
    const auto is_gone = [&](const MoverContact& contact) { return ColliderId{contact.facet.collider} == gone; };
    if (object.ground() == gone) detail::MoverAccess::state(object.mover).ground.reset();
    if (object.crusher && is_gone(*object.crusher)) object.crusher.reset();
    detail::ContactList& contacts = detail::MoverAccess::context(object.mover).contacts;
    const std::span listed = std::span(contacts.items).first(contacts.count);
    contacts.count -= std::ranges::remove_if(listed, is_gone).size();
}

void write_hit(const std::optional<ColliderHit>& found, const WorldObject& world, amble_hit& hit) {
    hit = found ? amble_hit{found->distance, world.out(found->point), world.out(found->normal),
                            world.piece_of(found->collider)}
                : amble_hit{};
}
} // namespace
} // namespace amble::c

using namespace amble;
using namespace amble::c;

amble_status amble_world_create(int32_t up_axis, amble_world* world) {
    return guarded(__func__, [&] {
        amble_world& result = required(world, "world");
        if (up_axis != AMBLE_Y_UP && up_axis != AMBLE_Z_UP)
            throw std::invalid_argument("up_axis must be AMBLE_Y_UP or AMBLE_Z_UP");
        auto made = std::make_unique<WorldObject>();
        made->z_up = up_axis == AMBLE_Z_UP;
        result = add_handle(std::move(made));
    });
}

amble_status amble_world_destroy(amble_world world) {
    return guarded(__func__, [&] {
        const WorldObject& found = look_up<WorldObject>(world);
        for (const MoverObject* mover : found.movers) remove_handle(mover->handle);
        for (const auto& [collider, piece] : found.pieces) remove_handle(piece);
        remove_handle(world);
    });
}

amble_status amble_world_step(amble_world world, double seconds) {
    return guarded(__func__, [&] {
        auto& found = look_up<WorldObject>(world);
        if (!(static_cast<float>(seconds) > 0 && seconds <= 1))
            throw std::invalid_argument("a step must be above 0 and at most 1 second");
        for (MoverObject* mover : found.movers) mover->settle();
        // Pieces that have appeared are met where they appeared, before they travel.
        if (!found.jumped.empty()) carry_and_push(found, 0);
        found.simulation.step(static_cast<float>(seconds));
        carry_and_push(found, seconds);
    });
}

amble_status amble_piece_create(amble_world world, const amble_mesh* mesh, const amble_pose* pose, amble_piece* piece) {
    return guarded(__func__, [&] {
        auto& found = look_up<WorldObject>(world);
        amble_piece& result = required(piece, "piece");
        const amble_mesh& given = required(mesh, "mesh");
        const Pose place = pose != nullptr ? pose_from(*pose, found) : Pose{};
        const Shape shape =
            TriangleMesh{std::make_shared<const CollisionMesh>(triangles_of(given, found)), given.one_sided != 0};
        validate(shape);

        auto made = std::make_unique<PieceObject>();
        made->world = &found;
        made->body = found.simulation.add_body(place, {.motion = Motion::fixed});
        const ColliderId collider =
            found.simulation.add_collider(made->body, {shape}, {.layers = given.layers != 0 ? given.layers : 1});
        made->collider = collider;
        found.jumped.push_back(collider);
        result = found.pieces[collider] = add_handle(std::move(made));
    });
}

amble_status amble_piece_destroy(amble_piece piece) {
    return guarded(__func__, [&] {
        const PieceObject& found = look_up<PieceObject>(piece);
        for (MoverObject* mover : found.world->movers) forget_collider(*mover, found.collider);
        found.world->simulation.remove_body(found.body);
        found.world->pieces.erase(found.collider);
        remove_handle(piece);
    });
}

amble_status amble_piece_move(amble_piece piece, const amble_pose* pose) {
    return guarded(__func__, [&] {
        const PieceObject& found = look_up<PieceObject>(piece);
        const Pose target = pose_from(required(pose, "pose"), *found.world);
        Simulation& simulation = found.world->simulation;
        if (simulation.definition(found.body).motion == Motion::fixed)
            simulation.redefine(found.body, {.motion = Motion::kinematic});
        simulation.steer_to(found.body, target);
    });
}

amble_status amble_piece_teleport(amble_piece piece, const amble_pose* pose) {
    return guarded(__func__, [&] {
        const PieceObject& found = look_up<PieceObject>(piece);
        found.world->simulation.teleport(found.body, pose_from(required(pose, "pose"), *found.world));
        found.world->jumped.push_back(found.collider);
    });
}

amble_status amble_cast_ray(amble_world world, amble_vec3 from, amble_vec3 direction, double length, uint32_t layers,
                            amble_hit* hit) {
    return guarded(__func__, [&] {
        const WorldObject& found = look_up<WorldObject>(world);
        write_hit(found.simulation.cast_ray({found.in(from), found.in(direction), length}, {layers}), found,
                  required(hit, "hit"));
    });
}

amble_status amble_cast_sphere(amble_world world, amble_vec3 from, amble_vec3 direction, double length, double radius,
                               uint32_t layers, amble_hit* hit) {
    return guarded(__func__, [&] {
        const WorldObject& found = look_up<WorldObject>(world);
        const Ray ray{found.in(from), found.in(direction), length};
        write_hit(found.simulation.cast_sphere(ray, static_cast<float>(radius), {layers}), found, required(hit, "hit"));
    });
}
