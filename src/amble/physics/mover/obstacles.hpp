#pragma once
#include <cstdint>
#include <functional>
#include <span>

#include "amble/geometry/collision_mesh.hpp"
#include "amble/geometry/facets/facet.hpp"
#include "amble/geometry/transform.hpp"

namespace amble {
/// The axis of an upright capsule on its way. It says more exactly than a Region's box what a query needs.
struct SweptAxis {
    DVec3 base;
    double shaft;
    DVec3 motion;
    double share = 1; ///< Of the motion, that is still of interest. The sink lowers it as it finds hits.
};

/// Every point within `reach` of a box, in world space.
struct Region {
    DBounds box;
    double reach = 0;
};

/// Takes the facets that Obstacles::gather finds.
class FacetSink {
public:
    /// Returns false once it wants no more.
    virtual bool add(const Facet& facet) = 0;
    /// If not null, it needs only the facets within the Region's `reach` of this. gather_mesh() makes use of that.
    [[nodiscard]] virtual const SweptAxis* swept_axis() const { return nullptr; }

protected:
    ~FacetSink() = default;
};

/// Says whether a body collides with a facet. See Mover::set_filter().
using FacetFilter = std::function<bool(const Facet&)>;

/// All that a Mover knows of the world.
class Obstacles {
public:
    virtual ~Obstacles() = default;

    /// Hands `sink` every facet that touches `region`, in any order, until it declines. Handing it more is harmless.
    /// A facet must have the same bits and id whatever the region, or replays will depend on what was cached.
    virtual void gather(const Region& region, FacetSink& sink) const = 0;

    /// A number that changes whenever the facets in `box` do. It is asked about once a tick, so keep it quick.
    [[nodiscard]] virtual std::uint64_t revision(const DBounds& box) const = 0;
};

/// A mesh as it stands in the world. The rotation must have length 1.
struct PlacedMesh {
    const CollisionMesh& mesh;
    DVec3 position{0};
    DQuat rotation{1, 0, 0, 0};
    std::uint32_t collider = 0; ///< For the facets' ids.
    bool one_sided = false;
};

/// Obstacles::gather for one mesh. Returns false if the sink declined.
bool gather_mesh(const PlacedMesh& placed, const Region& region, FacetSink& sink);

/// A fixed list of triangles, for using a Mover with no World. It copies them, and throws as CollisionMesh does.
class TriangleObstacles final : public Obstacles {
public:
    explicit TriangleObstacles(std::span<const DTriangle> triangles, bool one_sided = false)
        : mesh_(triangles), one_sided_(one_sided) {}

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return 0; }
    [[nodiscard]] const CollisionMesh& mesh() const { return mesh_; }

private:
    CollisionMesh mesh_;
    bool one_sided_;
};
} // namespace amble
