#pragma once
#include <array>
#include <optional>
#include <span>

#include "amble/geometry/vector.hpp"

namespace amble::detail {
/// A few half-spaces that a move must keep to, all at once, so that creases and corners come out exact.
class ClipPlanes {
public:
    static constexpr std::size_t capacity = 10;

    /// Requires dot(move, normal) >= least. The normal need not be of unit length. Past capacity it does nothing.
    void add(const DVec3& normal, double least = 0) {
        if (count_ < capacity) planes_[count_++] = {normal, least};
    }

    /// The allowed move that is nearest to `wanted`, unless the limits leave none.
    [[nodiscard]] std::optional<DVec3> nearest(const DVec3& wanted) const;

    /// The same, for limits that allow standing still.
    [[nodiscard]] DVec3 clip(const DVec3& wanted) const {
        return count_ == 0 ? wanted : nearest(wanted).value_or(DVec3(0));
    }

    /// The limits on the horizontal part of a move that keeps to the plane with the normal `ground`.
    [[nodiscard]] ClipPlanes along(const DVec3& ground) const;

    [[nodiscard]] std::size_t size() const { return count_; }

private:
    struct ClipPlane {
        DVec3 normal;
        double least;

        [[nodiscard]] double shortfall(const DVec3& move) const { return least - dot(move, normal); }
    };

    [[nodiscard]] std::optional<DVec3> nearest_on_plane(std::size_t plane, const DVec3& wanted) const;

    std::array<ClipPlane, capacity> planes_;
    std::size_t count_ = 0;
};
} // namespace amble::detail
