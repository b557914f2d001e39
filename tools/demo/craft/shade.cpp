#include "demo/craft/shade.hpp"

#include <algorithm>

#include "amble/support/parallel.hpp"

namespace amble::demo {
namespace {
constexpr int atlas_width = 1024;
constexpr double texels_per_metre = 3.5;
constexpr int rays = 28;
constexpr double reach = 7;         // Metres beyond which nothing shades.
constexpr double clearance = 0.02;  // Metres off a face that its rays start.
constexpr double darkest = 0.16;    // Stands for light that has bounced.
constexpr double buried_sky = 0.45; // A texel inside a wall shows at the wall's foot, so it is shaded as that is.

// A face's rectangle in the atlas. The centres of its outer texels are on the face's edges, so it needs no border.
struct Chart {
    Face* face;
    glm::ivec2 size;
    glm::ivec2 corner{0};
};

int texels_along(const DVec3& edge, const DVec3& opposite) {
    return 1 + static_cast<int>(std::max(length(edge), length(opposite)) * texels_per_metre + 0.3);
}

// Lays the charts out in rows, tallest first, below a row that is left white. Returns the height that they take.
int pack(std::vector<Chart>& charts) {
    std::ranges::stable_sort(charts, std::greater{}, [](const Chart& chart) { return chart.size.y; });
    glm::ivec2 next{atlas_width, 0};
    int bottom = 1;
    for (Chart& chart : charts) {
        if (next.x + chart.size.x > atlas_width) {
            next = {0, bottom};
            bottom += chart.size.y;
        }
        chart.corner = next;
        next.x += chart.size.x;
    }
    return bottom;
}

class Sky {
public:
    explicit Sky(const std::vector<Chart>& charts) : mesh_(triangles_of(charts)) {
        for (const Chart& chart : charts) normals_.push_back(chart.face->flat_normal());
        constexpr double golden_angle = 137.50776;
        for (int i = 0; i < rays; ++i) {
            const double spread = (i + 0.5) / rays;
            directions_.push_back(around(std::sqrt(spread), i * golden_angle, std::sqrt(1 - spread)));
        }
    }

    /// From 0 to 1. `twist` turns the rays, so that neighbours' errors cancel.
    [[nodiscard]] double seen_from(const DVec3& point, const DVec3& normal, double twist) const {
        const DVec3 side = normalize(cross(normal, std::abs(normal.y) < 0.9 ? upward(1) : DVec3{1, 0, 0}));
        const DVec2 turn = on_circle(1, twist);
        const DVec3 right = side * turn.x + cross(side, normal) * turn.y;
        const DMat3 axes{right, normal, cross(right, normal)};
        double open = 0;
        for (const DVec3& direction : directions_) {
            const DVec3 ray = axes * direction;
            const auto hit = mesh_.cast_ray(point + normal * clearance, ray, reach);
            const double share = hit ? hit->distance / reach : 1;
            open += hit && dot(normals_[hit->triangle / 2], ray) > 0 ? buried_sky : share * share;
        }
        return open / rays;
    }

private:
    static std::vector<DTriangle> triangles_of(const std::vector<Chart>& charts) {
        std::vector<DTriangle> triangles;
        for (const Chart& chart : charts) {
            const auto& [a, b, c, d] = chart.face->corners;
            triangles.insert(triangles.end(), {{a, b, c}, {a, c, d}});
        }
        return triangles;
    }

    CollisionMesh mesh_;
    std::vector<DVec3> normals_;
    std::vector<DVec3> directions_;
};

DVec3 across_face(const std::array<DVec3, 4>& corners, DVec2 share) {
    return glm::mix(glm::mix(corners[0], corners[1], share.x), glm::mix(corners[3], corners[2], share.x), share.y);
}

Picture sample_chart(const Chart& chart, const Sky& sky) {
    // Kept a little inside the face, since its very edge may lie in another.
    const auto share_of = [](int texel, int count) {
        return count == 1 ? 0.5 : glm::clamp<double>(texel, 0.1, count - 1.1) / (count - 1);
    };
    Picture samples{chart.size.x, chart.size.y};
    for (int y = 0; y < chart.size.y; ++y) {
        for (int x = 0; x < chart.size.x; ++x) {
            const DVec2 share{share_of(x, chart.size.x), share_of(y, chart.size.y)};
            const DVec3 normal = normalize(across_face(chart.face->normals, share));
            samples.at(x, y).x =
                sky.seen_from(across_face(chart.face->corners, share), normal, (x % 2 + y % 2 * 2) * 90);
        }
    }
    return samples;
}

// Blurs along each axis, but not at its ends, where the next face must get the same value.
void blur_into(Picture& atlas, const Chart& chart, Picture samples) {
    for (int y = 0; y < chart.size.y; ++y) {
        for (int x = 0; x < chart.size.x; ++x) {
            const int across = x > 0 && x < chart.size.x - 1 ? 1 : 0;
            const int down = y > 0 && y < chart.size.y - 1 ? 1 : 0;
            double sum = 0;
            for (const int i : {-across, 0, 0, across})
                for (const int j : {-down, 0, 0, down}) sum += samples.at(x + i, y + j).x;
            atlas.at(chart.corner.x + x, chart.corner.y + y).x = glm::mix(darkest, 1.0, sum / 16);
        }
    }
}
} // namespace

Picture bake_shade(Faces& faces) {
    std::vector<Chart> charts;
    for (Face& face : faces) {
        const auto& [a, b, c, d] = face.corners;
        if (face.finish.role != Role::scenery)
            charts.push_back({&face, {texels_along(b - a, c - d), texels_along(d - a, c - b)}});
    }
    Picture atlas{atlas_width, pack(charts)};
    std::ranges::fill(atlas.pixels, glm::dvec4(1));
    const auto uv_of = [&](glm::ivec2 texel) { return (DVec2(texel) + 0.5) / DVec2{atlas.width, atlas.height}; };
    for (Face& face : faces) face.shade_uvs.fill(uv_of({0, 0}));

    const Sky sky(charts);
    parallel_for(charts.size(), 0, [&](std::size_t i) {
        const Chart& chart = charts[i];
        const glm::ivec2 first = chart.corner;
        const glm::ivec2 last = first + chart.size - 1;
        chart.face->shade_uvs = {uv_of(first), uv_of({last.x, first.y}), uv_of(last), uv_of({first.x, last.y})};
        blur_into(atlas, chart, sample_chart(chart, sky));
    });
    return atlas;
}
} // namespace amble::demo
