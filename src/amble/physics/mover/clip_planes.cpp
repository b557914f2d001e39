#include "amble/physics/mover/clip_planes.hpp"

namespace amble::detail {
namespace {
constexpr double plane_rounding = 1e-12; // Metres: rounding, and less than a sweep would notice.
constexpr double parallel = 1e-20;       // The square of a sine.
constexpr double crease_rounding = 1e-9; // Of the move: what solving along a crease may lose.
} // namespace

// When the best move so far breaks the next limit, the best move for them all lies on that limit's plane.
// The same holds within a plane and along a crease.
std::optional<DVec3> ClipPlanes::nearest(const DVec3& wanted) const {
    DVec3 move = wanted;
    for (std::size_t i = 0; i < count_; ++i) {
        if (planes_[i].shortfall(move) <= plane_rounding) continue;
        const std::optional<DVec3> on_plane = nearest_on_plane(i, wanted);
        if (!on_plane) return std::nullopt;
        move = *on_plane;
    }
    if (count_ < 3) return move;
    // Two limits may have pulled opposite ways along a crease.
    const double allowance = crease_rounding * (1 + length(wanted));
    for (std::size_t i = 0; i < count_; ++i)
        if (planes_[i].shortfall(move) > allowance) return std::nullopt;
    return move;
}

std::optional<DVec3> ClipPlanes::nearest_on_plane(std::size_t plane, const DVec3& wanted) const {
    const ClipPlane& first = planes_[plane];
    if (length_squared(first.normal) < parallel) return std::nullopt;
    const DVec3 on_plane = wanted + first.normal * (first.shortfall(wanted) / length_squared(first.normal));
    DVec3 move = on_plane;
    for (std::size_t j = 0; j < plane; ++j) {
        const ClipPlane& second = planes_[j];
        if (second.shortfall(move) <= plane_rounding) continue;
        const DVec3 crease = cross(first.normal, second.normal);
        if (length_squared(crease) < parallel) return std::nullopt;
        move = on_plane + cross(crease, first.normal) * (second.shortfall(on_plane) / length_squared(crease));
        for (std::size_t k = 0; k < j; ++k) {
            const ClipPlane& third = planes_[k];
            if (third.shortfall(move) <= plane_rounding) continue;
            const double rate = dot(crease, third.normal);
            if (rate * rate < parallel * length_squared(crease)) return std::nullopt;
            move += crease * (third.shortfall(move) / rate);
        }
    }
    return move;
}

ClipPlanes ClipPlanes::along(const DVec3& ground) const {
    ClipPlanes flat;
    for (std::size_t i = 0; i < count_; ++i) {
        const DVec3& normal = planes_[i].normal;
        flat.add(horizontal(normal) - horizontal(ground) * (normal.y / ground.y), planes_[i].least);
    }
    return flat;
}
} // namespace amble::detail
