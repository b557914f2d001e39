#pragma once
#include <map>
#include <vector>

#include "amble/c/handles.hpp"
#include "amble/physics/bodies/facets.hpp"
#include "amble/physics/mover/mover.hpp"

// What the handles of the C interface name.
namespace amble::c {
struct MoverObject;

struct WorldObject final : Handled {
    static constexpr const char* kind = "world";

    /// From the caller's axes to amble's, and back. Adding zero turns -0 into 0.
    [[nodiscard]] DVec3 in(const amble_vec3& v) const { return z_up ? DVec3{v.x, v.z, -v.y} : DVec3{v.x, v.y, v.z}; }
    [[nodiscard]] amble_vec3 out(const DVec3& v) const {
        return z_up ? amble_vec3{v.x, -v.z + 0.0, v.y} : amble_vec3{v.x, v.y, v.z};
    }
    /// 0 if there is none.
    [[nodiscard]] amble_piece piece_of(ColliderId collider) const {
        const auto found = pieces.find(collider);
        return found != pieces.end() ? found->second : 0;
    }

    bool z_up = false;
    Simulation simulation;
    std::map<ColliderId, amble_piece> pieces;
    std::vector<MoverObject*> movers;
    std::vector<ColliderId> jumped; ///< Those made or teleported since the last step.
};

struct PieceObject final : Handled {
    static constexpr const char* kind = "piece";

    WorldObject* world = nullptr;
    BodyId body{};
    ColliderId collider{};
};

struct MoverObject final : Handled, Obstacles {
    static constexpr const char* kind = "mover";

    explicit MoverObject(WorldObject& owner) : world(owner) {}

    void gather(const Region& region, FacetSink& sink) const override {
        gather_colliders(world.simulation, filter, region, sink);
    }
    [[nodiscard]] std::uint64_t revision(const DBounds& box) const override {
        return world.simulation.revision(box, filter) + (std::uint64_t{filter.layers} << 32);
    }
    /// The piece that it stands on, if that still exists.
    [[nodiscard]] std::optional<ColliderId> ground() const {
        if (!mover.grounded()) return std::nullopt;
        const ColliderId id{mover.ground()->contact.facet.collider};
        return world.piece_of(id) != 0 ? std::optional(id) : std::nullopt;
    }

    /// If it is `unsettled`, moves it out of what it overlaps and finds its ground again.
    void settle();

    WorldObject& world;
    QueryFilter filter;
    Mover mover{*this};
    std::optional<MoverContact> crusher;
    bool unsettled = false; ///< Its state or its layers have been set since it last moved.
};
} // namespace amble::c
