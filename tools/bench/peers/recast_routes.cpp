#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/bounds.hpp"
#include "bench/routes.hpp"

namespace amble::bench {
namespace {
// Voxels of 10 by 5 cm, and the default body in those.
constexpr float voxel_width = 0.1f, voxel_height = 0.05f;
constexpr int body_height = 36, body_step = 7, body_radius = 3;
constexpr double meshed_margin = 40; // Metres around the pairs.

void require_done(bool done) {
    if (!done) throw std::runtime_error("Recast could not make its mesh");
}

template <class Part>
auto owned(Part* part, void (*release)(Part*)) {
    return std::unique_ptr<Part, void (*)(Part*)>(part, release);
}

void rasterize(rcContext& context, rcHeightfield& voxels, std::span<const DTriangle> level,
               std::span<const PlacePair> pairs) {
    DBounds whole;
    DBounds asked;
    for (const DTriangle& t : level)
        for (const DVec3& corner : {t.a, t.b, t.c}) whole.add(corner);
    for (const PlacePair& pair : pairs)
        for (const DVec3& end : {pair.from, pair.to}) asked.add(end);
    const DVec3 margin{meshed_margin, whole.size().y, meshed_margin};
    const Vec3 low = glm::max(whole.min, asked.min - margin);
    const Vec3 high = glm::min(whole.max, asked.max + margin);
    int width = 0;
    int depth = 0;
    rcCalcGridSize(&low.x, &high.x, voxel_width, &width, &depth);
    require_done(rcCreateHeightfield(&context, voxels, width, depth, &low.x, &high.x, voxel_width, voxel_height));
    const double least_y = sine_cosine(50).cosine;
    for (const DTriangle& t : level) {
        const DVec3 normal = cross(t.b - t.a, t.c - t.a);
        const Triangle corners{t.a, t.b, t.c};
        rcRasterizeTriangle(&context, &corners.a.x, &corners.b.x, &corners.c.x,
                            std::abs(normal.y) > least_y * length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA, voxels,
                            body_step);
    }
}

void make_mesh(dtNavMesh& mesh, std::span<const DTriangle> level, std::span<const PlacePair> pairs) {
    rcContext context(false);
    const auto voxels = owned(rcAllocHeightfield(), rcFreeHeightField);
    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rasterize(context, *voxels, level, pairs);
    rcFilterLowHangingWalkableObstacles(&context, body_step, *voxels);
    rcFilterLedgeSpans(&context, body_height, body_step, *voxels);
    rcFilterWalkableLowHeightSpans(&context, body_height, *voxels);
    require_done(rcBuildCompactHeightfield(&context, body_height, body_step, *voxels, *open) &&
                 rcErodeWalkableArea(&context, body_radius, *open) && rcBuildDistanceField(&context, *open) &&
                 rcBuildRegions(&context, *open, 0, 64, 400) &&
                 rcBuildContours(&context, *open, 1.3f, 120, *contours) &&
                 rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
                 rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * voxel_width, voxel_height, *detail));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams parts{.verts = polygons->verts,
                                .vertCount = polygons->nverts,
                                .polys = polygons->polys,
                                .polyFlags = polygons->flags,
                                .polyAreas = polygons->areas,
                                .polyCount = polygons->npolys,
                                .nvp = polygons->nvp,
                                .detailMeshes = detail->meshes,
                                .detailVerts = detail->verts,
                                .detailVertsCount = detail->nverts,
                                .detailTris = detail->tris,
                                .detailTriCount = detail->ntris,
                                .walkableHeight = body_height * voxel_height,
                                .walkableRadius = body_radius * voxel_width,
                                .walkableClimb = body_step * voxel_height,
                                .cs = voxel_width,
                                .ch = voxel_height,
                                .buildBvTree = true};
    rcVcopy(parts.bmin, polygons->bmin);
    rcVcopy(parts.bmax, polygons->bmax);
    unsigned char* bytes = nullptr;
    int size = 0;
    require_done(dtCreateNavMeshData(&parts, &bytes, &size) &&
                 dtStatusSucceed(mesh.init(bytes, size, DT_TILE_FREE_DATA)));
}
} // namespace

int recast_joins(std::span<const DTriangle> level, std::span<const PlacePair> pairs) {
    constexpr int most_polygons = 4096;
    dtNavMesh mesh;
    make_mesh(mesh, level, pairs);
    dtNavMeshQuery query;
    query.init(&mesh, 65535);
    const dtQueryFilter filter;
    const Vec3 reach{0.5f, 0.7f, 0.5f};
    std::vector<dtPolyRef> path(most_polygons);
    int joined = 0;
    for (const PlacePair& pair : pairs) {
        std::array<Vec3, 2> ends{pair.from, pair.to};
        std::array<dtPolyRef, 2> on{};
        for (int end = 0; end < 2; ++end) query.findNearestPoly(&ends[end].x, &reach.x, &filter, &on[end], nullptr);
        int steps = 0;
        if (on[0] != 0 && on[1] != 0)
            query.findPath(on[0], on[1], &ends[0].x, &ends[1].x, &filter, path.data(), &steps, most_polygons);
        joined += steps > 0 && path[steps - 1] == on[1] ? 1 : 0;
    }
    return joined;
}
} // namespace amble::bench
