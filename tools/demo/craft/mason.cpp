#include "demo/craft/mason.hpp"

#include <numbers>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"

namespace amble::demo {
namespace {
constexpr double gentle_bend = 0.72; // The cosine of the sharpest bend in a profile that is shaded smooth.

// Of the profile's piece that starts at `piece`, at the end that it shares with the piece `neighbour`.
DVec2 profile_normal(const std::vector<DVec2>& profile, std::size_t piece, std::size_t neighbour) {
    const auto normal_of = [&](std::size_t i) {
        const DVec2 along = normalize(profile[i + 1] - profile[i]);
        return DVec2{along.y, -along.x};
    };
    const DVec2 own = normal_of(piece);
    if (neighbour >= profile.size() - 1 || dot(own, normal_of(neighbour)) < gentle_bend) return own;
    return normalize(own + normal_of(neighbour));
}
} // namespace

DVec2 on_circle(double radius, double degrees) {
    const SineCosine turn = sine_cosine(degrees);
    return {radius * turn.cosine, radius * turn.sine};
}

DVec3 around(double radius, double degrees, double height) {
    const DVec2 point = on_circle(radius, degrees);
    return {point.y, height, point.x};
}

std::vector<DVec2> arc(double radius, double from, double to, int pieces) {
    std::vector<DVec2> profile;
    for (int i = 0; i <= pieces; ++i) profile.push_back(on_circle(radius, from + (to - from) * i / pieces));
    return profile;
}

Mason Mason::at(const DVec3& position, double yaw, double pitch) const {
    return Mason(*faces_, pose_ * Pose{position, rotation_from(yaw, pitch)});
}

std::uint64_t Mason::seed() const {
    return static_cast<std::uint64_t>(std::llround(dot(pose_.position, DVec3{1009, 4001, 9001})));
}

void Mason::add(Face face) const {
    for (DVec3& corner : face.corners) corner = pose_ * corner;
    for (DVec3& normal : face.normals) normal = pose_.rotation * normal;
    faces_->push_back(face);
}

void Mason::quad(const std::array<DVec3, 4>& corners, const Finish& finish) const {
    Face face{.corners = corners, .finish = finish};
    const DVec3 normal = face.flat_normal();
    const DVec3 right = std::abs(normal.y) > 0.999 ? DVec3{1, 0, 0} : normalize(cross(upward(1), normal));
    const DVec3 down = cross(right, normal);
    face.normals.fill(normal);
    for (std::size_t i = 0; i < 4; ++i)
        face.uvs[i] = DVec2{dot(corners[i], right), dot(corners[i], down)} / finish.stuff->metres;
    add(face);
}

void Mason::floor(const DVec3& low, const DVec3& high, const Finish& finish) const {
    quad({low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}}, finish);
}

void Mason::box(const DVec3& low, const DVec3& high, const Finish& finish) const {
    prism({{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}}, low.z, high.z, finish);
}

void Mason::block(const DVec3& size, const Finish& finish) const {
    box({-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}, finish);
}

void Mason::beam(const DVec3& from, const DVec3& to, double width, const Finish& finish) const {
    const DVec3 along = to - from;
    at(from, yaw_of(along), arc_tangent(along.y, length(horizontal(along))))
        .box({-width / 2, -width / 2, -length(along)}, {width / 2, width / 2, 0}, finish);
}

void Mason::prism(const std::vector<DVec2>& outline, double back, double front, const Finish& finish) const {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        const DVec2 from = outline[i];
        const DVec2 to = outline[(i + 1) % count];
        quad({DVec3{from, front}, {from, back}, {to, back}, {to, front}}, finish);
    }
    for (std::size_t i = 1; i + 1 < count; i += 2) {
        const std::array cap{outline[0], outline[i], outline[i + 1], outline[std::min(i + 2, count - 1)]};
        quad({DVec3{cap[0], front}, {cap[1], front}, {cap[2], front}, {cap[3], front}}, finish);
        quad({DVec3{cap[1], back}, {cap[0], back}, {cap[3], back}, {cap[2], back}}, finish);
    }
}

void Mason::arch(double radius, double top, double depth, const Finish& finish) const {
    const std::vector<DVec2> curve = arc(radius, 180, 0, 12);
    for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
        const DVec2 left = curve[i];
        const DVec2 right = curve[i + 1];
        quad({DVec3{left, 0}, {right, 0}, {right.x, top, 0}, {left.x, top, 0}}, finish);
        quad({DVec3{right, -depth}, {left, -depth}, {left.x, top, -depth}, {right.x, top, -depth}}, finish);
        quad({DVec3{left, 0}, {left, -depth}, {right, -depth}, {right, 0}}, finish);
    }
}

void Mason::lathe(const std::vector<DVec2>& profile, int sides, const std::vector<Finish>& finishes) const {
    double widest = 0;
    for (const DVec2& point : profile) widest = std::max(widest, point.x);
    double run = 0;
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        const std::array normals{profile_normal(profile, i, i - 1), profile_normal(profile, i, i + 1)};
        const std::array runs{run, run + distance(profile[i], profile[i + 1])};
        for (int side = 0; side < sides; ++side) {
            Face face{.finish = finishes[side % finishes.size()]};
            const double metres = face.finish.stuff->metres;
            const double repeats = std::max(1.0, std::round(2 * std::numbers::pi * widest / metres));
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const std::size_t end = corner / 2;
                const double turns = (side + (corner == 1 || corner == 2 ? 1.0 : 0.0)) / sides;
                face.corners[corner] = around(profile[i + end].x, 360 * turns, profile[i + end].y);
                face.normals[corner] = around(normals[end].x, 360 * turns, normals[end].y);
                const bool level = profile[i].y == profile[i + 1].y;
                face.uvs[corner] = level ? DVec2{face.corners[corner].x, face.corners[corner].z} / metres
                                         : DVec2{turns * repeats, -runs[end] / metres};
            }
            add(face);
        }
        run = runs[1];
    }
}

void Mason::lump(const DVec3& radii, int sides, double unevenness, const Finish& finish) const {
    Faces ball;
    Mason(ball).lathe(arc(1, -90, 90, (sides + 1) / 2), sides, {finish});
    for (Face& face : ball) {
        for (DVec3& corner : face.corners) {
            // Seeded by the place, so that faces that share a corner still do.
            Random random(seed() + Mason(ball).at(corner).seed());
            corner *= radii * (1 + random.between(-unevenness, unevenness));
        }
        for (DVec3& normal : face.normals) normal = normalize(normal / radii);
        for (DVec2& uv : face.uvs) uv *= std::ceil(radii.x);
        add(face);
    }
}
} // namespace amble::demo
