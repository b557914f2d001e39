#pragma once
#include <array>
#include <vector>

#include "amble/geometry/shapes/shape.hpp"
#include "demo/craft/finish.hpp"

namespace amble::demo {
/// Four corners, anticlockwise from the front. A triangle has two that are the same.
struct Face {
    std::array<DVec3, 4> corners;
    std::array<DVec3, 4> normals;
    std::array<DVec2, 4> uvs;
    Finish finish;
    std::array<DVec2, 4> shade_uvs{};

    [[nodiscard]] DVec3 flat_normal() const {
        return unit_or_zero(cross(corners[2] - corners[0], corners[3] - corners[1]));
    }
};

using Faces = std::vector<Face>;

/// Adds solids to a list of faces, from some place and facing some way. Copies add to the same list.
class Mason {
public:
    explicit Mason(Faces& faces, const Pose& pose = {}) : faces_(&faces), pose_(pose) {}

    /// One that works from that place in this one's space. Yaw 90 turns its +Z to +X.
    [[nodiscard]] Mason at(const DVec3& position, double yaw = 0, double pitch = 0) const;
    /// A number that differs from place to place, so that no two trees are alike.
    [[nodiscard]] std::uint64_t seed() const;

    void add(Face face) const;
    /// Flat, with its texture upright and true to scale.
    void quad(const std::array<DVec3, 4>& corners, const Finish& finish) const;
    /// A level rectangle that faces up, at the height of `low`.
    void floor(const DVec3& low, const DVec3& high, const Finish& finish) const;
    void box(const DVec3& low, const DVec3& high, const Finish& finish) const;
    /// A box that stands on the origin.
    void block(const DVec3& size, const Finish& finish) const;
    /// A square bar between two points.
    void beam(const DVec3& from, const DVec3& to, double width, const Finish& finish) const;
    /// A convex outline in X and Y, anticlockwise, drawn out along Z.
    void prism(const std::vector<DVec2>& outline, double back, double front, const Finish& finish) const;
    /// The wall over a half-round opening, centred on the origin, up to `top` and from -`depth` to 0 along Z.
    void arch(double radius, double top, double depth, const Finish& finish) const;

    /// A profile of radii and heights, from the bottom up, turned about Y. Gentle bends are shaded smooth.
    /// With several finishes, the sides take them in turn.
    void lathe(const std::vector<DVec2>& profile, int sides, const std::vector<Finish>& finishes) const;
    /// An ellipsoid about the origin, whose surface strays by that share.
    void lump(const DVec3& radii, int sides, double unevenness, const Finish& finish) const;

private:
    Faces* faces_;
    Pose pose_;
};

/// The point at that angle, from +X towards +Y.
[[nodiscard]] DVec2 on_circle(double radius, double degrees);
/// The point at that angle on a level circle, from +Z towards +X.
[[nodiscard]] DVec3 around(double radius, double degrees, double height = 0);
/// The part of a circle's profile between two latitudes, for a lathe.
[[nodiscard]] std::vector<DVec2> arc(double radius, double from, double to, int pieces);
} // namespace amble::demo
