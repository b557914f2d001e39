#pragma once
#include <array>

#include "amble/geometry/lanes.hpp"
#include "amble/geometry/shapes/forms.hpp"

// On a scanned floor a crate lies over tens of thousands of triangles, of which a dozen hold it up. This picks likely
// ones by a cheap estimate of their distance, before any is tested exactly.
namespace amble::convex {
/// The corners of a triangle, one to a lane. The fourth lane repeats the first.
struct CornerLanes {
    lanes::Float4 x;
    lanes::Float4 y;
    lanes::Float4 z;

    [[nodiscard]] CornerLanes operator-(const Vec3& v) const { return {x - v.x, y - v.y, z - v.z}; }
    [[nodiscard]] lanes::Float4 along(const Vec3& v) const { return x * v.x + y * v.y + z * v.z; }
};

// Signed distances of points from a form. Near its edges they are underestimates.

inline lanes::Float4 distances(const PlacedBox& box, const CornerLanes& points) {
    const CornerLanes offsets = points - box.center;
    const auto beyond = [&](int axis) {
        const lanes::Float4 along = offsets.along(box.axes[axis]);
        return lanes::max(along, -along) - box.half[axis];
    };
    return lanes::max(lanes::max(beyond(0), beyond(1)), beyond(2));
}

inline lanes::Float4 distances(const Polyhedron& solid, const CornerLanes& points) {
    lanes::Float4 most = (points - solid.corner_of(0)).along(solid.normal[0]);
    for (int face = 1; face < solid.face_count(); ++face)
        most = lanes::max(most, (points - solid.corner_of(face)).along(solid.normal[face]));
    return most;
}

inline lanes::Float4 distances(const PlacedCapsule& capsule, const CornerLanes& points) {
    const Vec3 run = capsule.to - capsule.from;
    const CornerLanes offsets = points - capsule.from;
    const lanes::Float4 along = offsets.along(run) * (run == Vec3(0) ? 0 : 1 / length_squared(run));
    const lanes::Float4 share = lanes::min(lanes::max(along, lanes::splat(0)), lanes::splat(1));
    const CornerLanes away{offsets.x - share * run.x, offsets.y - share * run.y, offsets.z - share * run.z};
    const lanes::Float4 squares = away.x * away.x + away.y * away.y + away.z * away.z;
    return lanes::Float4{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), std::sqrt(squares[0])} -
           capsule.radius;
}

/// Keeps the triangle that is nearest to a form in each cell of a grid over it.
class NearestPerCell {
public:
    static constexpr int side = 4;

    /// `region` holds the form all along its move. Triangles further than `reach` from the form are left out.
    NearestPerCell(const Bounds& region, float reach)
        : low_(region.min), middle_(region.center()), cells_per_metre_(float{side} / region.size()) {
        scores_.fill(reach);
    }

    void offer(const Triangle& triangle, const CornerLanes& corners, lanes::Float4 distances) {
        // On a smooth floor, this breaks ties outwards, so that the chosen triangles span the whole face.
        constexpr float outward_preference = 0.001f;
        const Vec3 corner(corners.x[0], corners.y[0], corners.z[0]);
        const Vec3 out = abs(corner - middle_);
        const float score =
            std::min({distances[0], distances[1], distances[2]}) - outward_preference * (out.x + out.y + out.z);
        const glm::ivec3 cell = glm::clamp((corner - low_) * cells_per_metre_, 0.0f, side - 1.0f);
        const int index = cell.x + side * (cell.y + side * cell.z);
        if (score >= scores_[index]) return;
        scores_[index] = score;
        chosen_[index] = &triangle;
    }

    /// Null for an empty cell.
    [[nodiscard]] const auto& chosen() const { return chosen_; }

private:
    static constexpr std::size_t cells = std::size_t{side} * side * side;

    Vec3 low_;
    Vec3 middle_;
    Vec3 cells_per_metre_;
    std::array<float, cells> scores_;
    std::array<const Triangle*, cells> chosen_{};
};

/// Like visit_triangles(), but where the region holds very many, it leaves out most of the small ones: it keeps those
/// nearest to `form`, at the start and at the end of `motion`. Those further off than `margin` do not matter.
template <class Form, class Visitor>
void visit_likely_triangles(const MeshRegion& near, const Form& form, const Vec3& motion, float margin,
                            Visitor&& visitor) {
    // Up to this many triangles are all tested exactly. Modelled levels rarely have more near one body.
    constexpr std::size_t most_exact = 1024;
    // Of the form's greatest extent. A wider triangle may touch it while all its corners are far away.
    constexpr float small_share = 1.0f / 16;

    std::array<const Triangle*, most_exact> found;
    std::size_t count = 0;
    const bool sparse = near.visit_while([&](const Triangle& triangle) {
        found[count++] = &triangle;
        return count < most_exact;
    });
    if (sparse) {
        for (std::size_t i = 0; i < count; ++i) visitor(near.placed(*found[i]));
        return;
    }

    const Vec3 extent = bounds_of(form).size();
    const float small = std::max({extent.x, extent.y, extent.z}) * small_share;
    const bool moves_far = length(motion) > margin;
    const Bounds region{near.region().min, near.region().max};
    std::array grids{NearestPerCell(region, margin + small + length(motion)), NearestPerCell(region, margin + small)};
    const Vec3 origin = near.local_origin();
    const Mat3 rows = transpose(Mat3(near.rotation()));
    near.visit_while([&](const Triangle& t) {
        const Vec3 size = box_around(t).size();
        if (std::max({size.x, size.y, size.z}) > small) {
            visitor(near.placed(t));
            return true;
        }
        CornerLanes corners =
            CornerLanes{{t.a.x, t.b.x, t.c.x, t.a.x}, {t.a.y, t.b.y, t.c.y, t.a.y}, {t.a.z, t.b.z, t.c.z, t.a.z}} -
            origin;
        if (near.turned()) corners = {corners.along(rows[0]), corners.along(rows[1]), corners.along(rows[2])};
        grids[0].offer(t, corners, distances(form, corners));
        if (moves_far) grids[1].offer(t, corners, distances(form, corners - motion));
        return true;
    });
    for (std::size_t cell = 0; cell < grids[0].chosen().size(); ++cell) {
        const Triangle* at_start = grids[0].chosen()[cell];
        const Triangle* at_end = grids[1].chosen()[cell];
        if (at_start != nullptr) visitor(near.placed(*at_start));
        if (at_end != nullptr && at_end != at_start) visitor(near.placed(*at_end));
    }
}
} // namespace amble::convex
