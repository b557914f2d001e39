#include <algorithm>
#include <stdexcept>

#include "amble/geometry/float_mode.hpp"
#include "amble/geometry/shapes/polyhedron.hpp"
#include "amble/geometry/shapes/shape.hpp"

// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on points snapped to a grid. There "is it in front of this face?" has
// an exact answer, so no input can leave the hull open or folded.
namespace amble {
namespace {
// Steps from the middle of the points to their bounds. A product of three differences still fits in 63 bits.
constexpr double grid_steps = 1 << 18;
// Of the hull's size: points nearer than this to a face count as on it. It is a few steps of the grid.
constexpr double on_face_ratio = 1e-5;
// Of the hull's size: a hull thinner than this is flat.
constexpr double flat_ratio = 1e-4;

using GridPoint = glm::vec<3, std::int64_t>;
using CornerLoop = std::vector<int>;

struct HullFace {
    std::array<int, 3> corners;
    GridPoint exact_normal;
    DVec3 normal;
    double area;
    std::vector<int> outside; // The points that are left to this face to take in, the furthest first.

    [[nodiscard]] bool has_side(int from, int to) const {
        for (int i = 0; i < 3; ++i)
            if (corners[i] == from && corners[(i + 1) % 3] == to) return true;
        return false;
    }
};

class HullBuilder {
public:
    explicit HullBuilder(std::span<const Vec3> points) {
        snap(points);
        start();
        // A closed surface of triangles has two corners more than half its faces.
        while (faces_.size() / 2 + 2 < convex::most_corners)
            if (!take_in_furthest()) break;
    }

    [[nodiscard]] const DVec3& point(int index) const { return points_[index]; }

    /// Joins triangles that lie in one plane, growing each polygon from the largest that is left.
    std::vector<std::pair<CornerLoop, DVec3>> take_polygons() {
        std::ranges::sort(faces_, {}, [](const HullFace& face) { return std::pair(-face.area, face.corners); });
        std::vector<std::pair<CornerLoop, DVec3>> polygons;
        while (!faces_.empty()) {
            const HullFace seed = faces_.front();
            faces_.erase(faces_.begin());
            CornerLoop loop(seed.corners.begin(), seed.corners.end());
            const auto absorbed = [&](const HullFace& face) { return lies_in(seed, face) && join(loop, face); };
            for (bool grew = true; grew;) grew = std::erase_if(faces_, absorbed) > 0;
            polygons.emplace_back(std::move(loop), seed.normal);
        }
        return polygons;
    }

private:
    void snap(std::span<const Vec3> points) {
        DBounds bounds;
        for (const Vec3& p : points) {
            if (!(length(DVec3(p)) <= world_extent)) throw std::invalid_argument("a hull's points must be finite");
            bounds.add(DVec3(p));
        }
        if (points.size() < 4) throw std::invalid_argument("a hull needs at least four points");
        size_ = length(bounds.size());
        const DVec3 step = bounds.size() / (2 * grid_steps);
        require_thickness(std::min({bounds.size().x, bounds.size().y, bounds.size().z}));
        for (const Vec3& p : points) {
            const DVec3 cell = glm::round((DVec3(p) - bounds.center()) / step);
            cells_.emplace_back(cell);
            points_.push_back(bounds.center() + cell * step);
        }
    }

    void require_thickness(double thickness) const {
        if (!(thickness > size_ * flat_ratio))
            throw std::invalid_argument("a hull must not be flat: its points all lie in one plane");
    }

    template <class Measure>
    [[nodiscard]] int furthest_by(Measure&& measure) const {
        return static_cast<int>(std::ranges::max_element(points_, {}, measure) - points_.begin());
    }

    void start() {
        const int a = furthest_by([&](const DVec3& p) { return length_squared(p - points_[0]); });
        int b = furthest_by([&](const DVec3& p) { return length_squared(p - points_[a]); });
        int c = furthest_by([&](const DVec3& p) { return length_squared(cross(p - points_[a], p - points_[b])); });
        const HullFace base = face_of(a, b, c);
        const int d = furthest_by([&](const DVec3& p) { return std::abs(dot(base.normal, p - points_[a])); });
        require_thickness(std::abs(height(base, d)));
        if (sees(base, d)) std::swap(b, c);
        faces_ = {face_of(a, b, c), face_of(b, a, d), face_of(c, b, d), face_of(a, c, d)};
        for (int i = 0; i < std::ssize(points_); ++i) assign(i, faces_);
    }

    [[nodiscard]] HullFace face_of(int a, int b, int c) const {
        const GridPoint u = cells_[b] - cells_[a];
        const GridPoint v = cells_[c] - cells_[a];
        const DVec3 across = cross(points_[b] - points_[a], points_[c] - points_[a]);
        return {.corners = {a, b, c},
                .exact_normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x},
                .normal = unit_or_zero(across),
                .area = length(across) / 2};
    }

    [[nodiscard]] bool sees(const HullFace& face, int index) const {
        const GridPoint terms = face.exact_normal * (cells_[index] - cells_[face.corners[0]]);
        return terms.x + terms.y + terms.z > 0;
    }

    [[nodiscard]] double height(const HullFace& face, int index) const {
        return dot(face.normal, points_[index] - points_[face.corners[0]]);
    }

    void assign(int index, std::span<HullFace> faces) const {
        HullFace& face = *std::ranges::max_element(faces, {}, [&](const HullFace& f) { return height(f, index); });
        if (height(face, index) <= size_ * on_face_ratio || !sees(face, index)) return;
        face.outside.push_back(index);
        if (height(face, index) > height(face, face.outside.front()))
            std::swap(face.outside.front(), face.outside.back());
    }

    bool take_in_furthest() {
        const HullFace& nearest = *std::ranges::max_element(
            faces_, {}, [&](const HullFace& face) { return face.outside.empty() ? 0 : height(face, face.outside[0]); });
        if (nearest.outside.empty()) return false;
        const int tip = nearest.outside[0];

        std::vector<HullFace> kept;
        std::vector<HullFace> seen;
        for (HullFace& face : faces_) (sees(face, tip) ? seen : kept).push_back(std::move(face));
        const std::size_t first_new = kept.size();
        for (const HullFace& face : seen) {
            for (int i = 0; i < 3; ++i) {
                const int from = face.corners[i];
                const int to = face.corners[(i + 1) % 3];
                const bool on_horizon =
                    std::ranges::none_of(seen, [&](const HullFace& f) { return f.has_side(to, from); });
                if (on_horizon) kept.push_back(face_of(from, to, tip));
            }
        }
        faces_ = std::move(kept);
        for (const HullFace& face : seen)
            for (const int index : face.outside) assign(index, std::span(faces_).subspan(first_new));
        return true;
    }

    [[nodiscard]] bool lies_in(const HullFace& plane, const HullFace& face) const {
        return std::ranges::all_of(face.corners, [&](int i) { return height(plane, i) > -size_ * on_face_ratio; });
    }

    // Adds a triangle that borders the polygon, if the polygon's outline stays one simple loop.
    static bool join(CornerLoop& loop, const HullFace& face) {
        const auto count = std::ssize(loop);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const int from = loop[i];
            const int to = loop[(i + 1) % count];
            if (!face.has_side(to, from)) continue;
            const int third = face.corners[0] + face.corners[1] + face.corners[2] - from - to;
            if (std::ranges::find(loop, third) == loop.end()) {
                loop.insert(loop.begin() + i + 1, third);
                return true;
            }
            if (count > 3 && third == loop[(i + 2) % count]) {
                loop.erase(loop.begin() + (i + 1) % count);
                return true;
            }
        }
        return false;
    }

    std::vector<GridPoint> cells_;
    std::vector<DVec3> points_;
    std::vector<HullFace> faces_;
    double size_ = 0;
};

struct OwnedPolyhedron {
    convex::Topology topology;
    convex::Polyhedron solid;
};
} // namespace

ConvexHull::ConvexHull(std::span<const Vec3> points) {
    const DefaultFloatMode float_mode;
    HullBuilder builder(points);
    convex::Polyhedron solid{};
    std::vector<int> used;
    std::vector<convex::Topology::Loop> loops;
    for (const auto& [corners, normal] : builder.take_polygons()) {
        solid.normal[loops.size()] = normal;
        convex::Topology::Loop& loop = loops.emplace_back();
        for (const int index : corners) {
            const auto slot = std::ranges::find(used, index) - used.begin();
            if (slot == std::ssize(used)) used.push_back(index);
            solid.corner[slot] = builder.point(index);
            loop.push_back(static_cast<std::uint8_t>(slot));
        }
    }
    const auto owned = std::make_shared<OwnedPolyhedron>(OwnedPolyhedron{convex::Topology(std::move(loops)), solid});
    owned->solid.topology = &owned->topology;
    polyhedron_ = {owned, &owned->solid};
}

std::span<const Vec3> ConvexHull::corners() const {
    return polyhedron_->corners();
}
} // namespace amble
