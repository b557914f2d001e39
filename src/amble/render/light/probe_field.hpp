#pragma once
#include <array>
#include <optional>
#include <vector>

#include "amble/geometry/bounds.hpp"
#include "amble/geometry/random.hpp"

// Light probes on grids nested around the eye. probes.glsl reads them in the same way on the GPU.
namespace amble::light {
/// The light on a surface that faces +X, -X, +Y, -Y, +Z and -Z.
using AmbientCube = std::array<Vec3, 6>;

[[nodiscard]] Vec3 light_on(const AmbientCube& cube, const Vec3& normal);

/// A cube map of how near the walls are to a probe. It holds the inverse of their depth along each face's axis, which
/// is linear across a face for any plane. Interpolating it therefore finds a flat wall exactly, however thin.
struct WallMap {
    static constexpr int side = 5;    ///< Samples along a face, from edge to edge.
    static constexpr float reach = 2; ///< In cells. No point is lit by a probe from further away.
    static constexpr int width = 6 * side;

    std::array<float, std::size_t{width} * side> nearness{}; ///< The faces side by side.

    /// Where a sample lies on the cube from -1 to 1.
    [[nodiscard]] static Vec3 direction_of(int sample);
    /// The depth of a point over that of the wall in its direction: above 1 if it is hidden. `offset` is in cells.
    [[nodiscard]] float depth_ratio(const Vec3& offset) const;
};

/// A lattice of probes, of which only those near a surface exist.
struct ProbeGrid {
    static constexpr glm::ivec3 size{40, 24, 40}; ///< As in probes.glsl.
    static constexpr int slots = size.x * size.y * size.z;
    static constexpr int absent = -1;

    double spacing = 1;            ///< Metres.
    glm::dvec3 first{0};           ///< The lattice point of slot 0, in whole cells from the world's origin.
    glm::bvec3 follows_eye{false}; ///< Along each axis on which the level is too large to fit.
    std::vector<int> probes;       ///< Each slot's index among the field's probes, X fastest.

    [[nodiscard]] static int slot_of(const glm::ivec3& cell) { return (cell.z * size.y + cell.y) * size.x + cell.x; }
    [[nodiscard]] static glm::ivec3 cell_of(int slot) {
        return {slot % size.x, slot / size.x % size.y, slot / (size.x * size.y)};
    }
    /// Where slot 0 is. The lattice avoids round coordinates, since walls stand on those.
    [[nodiscard]] DVec3 corner() const { return (first + DVec3(0.47, 0.53, 0.47)) * spacing; }
    /// `absent` outside the grid too.
    [[nodiscard]] int probe_at(const glm::ivec3& cell) const;
};

/// What a probe knows.
struct Probe {
    Vec3 offset{0}; ///< From its lattice point, in cells. It steps away from walls.
    AmbientCube light{};
    float sky_share = 0;    ///< Of the directions above it.
    bool is_buried = false; ///< Whether it seems to be inside a solid.
    WallMap walls;
};

struct ProbeField {
    static constexpr int most_grids = 4; ///< As in frame.glsl.

    std::vector<ProbeGrid> grids; ///< The finest first.
    std::vector<Probe> probes;

    /// The light on a surface at `point`, from the probes that can see it; nothing if it is outside every grid.
    /// It was seen from `to_viewer` away, so that much of that line is known to be in the open.
    /// It is a random estimate, whose mean over `random` is that light.
    [[nodiscard]] std::optional<Vec3> light_at(const DVec3& point, const Vec3& normal, const Vec3& to_viewer,
                                               Random& random) const;
};

/// Lessens the noise: each probe is averaged with the neighbours that it sees.
void smooth(ProbeField& field);
} // namespace amble::light
