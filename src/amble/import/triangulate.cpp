#include "amble/import/triangulate.hpp"

#include <algorithm>

namespace amble::importing {
namespace {
// Positive if the way from a through b to c turns left.
double turn(const DVec2& a, const DVec2& b, const DVec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Dropping an axis is exact, so corners that were in line stay in line.
std::vector<DVec2> flatten_anticlockwise(std::span<const Vec3> corners) {
    const DVec3 first = corners[0];
    DVec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += glm::cross(DVec3(corners[i - 1]) - first, DVec3(corners[i]) - first);
    const DVec3 size = glm::abs(normal);
    const int dropped = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const int across = (dropped + (normal[dropped] < 0 ? 2 : 1)) % 3;
    const int along = 3 - dropped - across;
    std::vector<DVec2> flat;
    flat.reserve(corners.size());
    for (const Vec3& corner : corners) flat.emplace_back(corner[across], corner[along]);
    return flat;
}

// The outline that is still to be cut up. An ear is a corner whose triangle holds nothing else of it.
class EarClipper {
public:
    explicit EarClipper(std::vector<DVec2> points) : points_(std::move(points)), links_(points_.size()) {
        const auto count = static_cast<std::uint32_t>(points_.size());
        for (std::uint32_t i = 0; i < count; ++i)
            links_[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
        for (std::uint32_t i = 0; i < count; ++i)
            if (turn_at(i) <= 0) dents_.push_back(i);
    }

    // The first ear from `corner` on. An outline that crosses itself may have none; then the flattest corner does
    // least harm.
    std::uint32_t next_ear(std::uint32_t corner) {
        std::uint32_t flattest = corner;
        std::uint32_t i = corner;
        do {
            if (!links_[i].refused && is_ear(i)) return i;
            links_[i].refused = true;
            if (std::abs(turn_at(i)) < std::abs(turn_at(flattest))) flattest = i;
            i = links_[i].after;
        } while (i != corner);
        return flattest;
    }

    // Returns the corner after it.
    std::uint32_t cut(std::uint32_t corner, std::vector<std::uint32_t>& triangles) {
        const RingLink link = links_[corner];
        triangles.insert(triangles.end(), {link.before, corner, link.after});
        links_[link.before].after = link.after;
        links_[link.after].before = link.before;
        links_[link.before].refused = links_[link.after].refused = false;
        std::erase(dents_, corner);
        return link.after;
    }

private:
    struct RingLink {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        bool refused = false; ///< No ear, and only losing a neighbour can change that.
    };

    [[nodiscard]] double turn_at(std::uint32_t i) const {
        return turn(points_[links_[i].before], points_[i], points_[links_[i].after]);
    }

    [[nodiscard]] bool is_ear(std::uint32_t i) const {
        const DVec2 a = points_[links_[i].before], b = points_[i], c = points_[links_[i].after];
        // A dent on the triangle's edge blocks it. One on its corner does not: that is the other side of a slit.
        const auto blocks = [&](std::uint32_t dent) {
            const DVec2& p = points_[dent];
            return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c;
        };
        return turn(a, b, c) > 0 && std::ranges::none_of(dents_, blocks);
    }

    std::vector<DVec2> points_;
    std::vector<RingLink> links_;
    std::vector<std::uint32_t> dents_; ///< Corners that did not turn left at the start. Only they can spoil an ear.
};
} // namespace

std::vector<std::uint32_t> triangulate(std::span<const Vec3> corners) {
    std::vector<std::uint32_t> triangles;
    if (corners.size() < 3) return triangles;
    triangles.reserve(3 * (corners.size() - 2));
    EarClipper outline(flatten_anticlockwise(corners));
    std::uint32_t corner = 1;
    for (std::size_t left = corners.size(); left >= 3; --left)
        corner = outline.cut(outline.next_ear(corner), triangles);
    return triangles;
}
} // namespace amble::importing
