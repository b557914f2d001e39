#pragma once
#include <map>

#include "amble/render/gpu/frame_block.hpp"
#include "amble/render/passes/casters.hpp"

namespace amble::gpu {
/// A cube of shadow maps for every lamp, kept until the lamp or something at rest near it changes. The more lamps a
/// level has, the smaller the maps. Each lamp's six faces lie three by two in one slot of an array texture.
class LampShadows {
public:
    /// With room for at least this many lamps.
    LampShadows(const Preset& preset, std::size_t lamps);

    /// Whether it has room for so many lamps, and not far too much.
    [[nodiscard]] bool suits(std::size_t lamps) const;

    /// Draws what has changed and binds the maps. Returns the corner and the layer of each lamp's slot.
    /// The first lamps are those that get the shadows of moving things.
    [[nodiscard]] std::vector<Vec3> update(const Pass& pass, std::span<const light::Lamp> lamps, FrameBlock& block);

private:
    using Position = std::array<double, 3>; ///< Lamps in one place have the same shadows, so this names a lamp.

    struct Slot {
        std::optional<Position> lamp;
        float reach = 0;
        unsigned faces = 0; ///< A bit for each that has been drawn.
        CasterRecord casters;
        std::uint64_t used_in_frame = 0;
    };
    struct NearbyMesh {
        MeshInstance placed;
        DBounds bounds;
        std::uint64_t fingerprint; ///< 0 if it is moving.
    };

    void find_nearby(const Pass& pass, std::span<const light::Lamp> lamps);
    [[nodiscard]] std::vector<int> assign_slots(std::span<const light::Lamp> lamps);
    void refresh(const Pass& pass, const light::Lamp& lamp, int index);
    void draw_faces(const Pass& pass, const light::Lamp& lamp, const MeshSet& meshes, int index, unsigned faces) const;
    [[nodiscard]] glm::ivec3 corner_of(int slot) const;
    /// A face's half width, one metre from the lamp. It is over 1, to leave a border for the filter.
    [[nodiscard]] double spread() const;

    int capacity_;
    int moving_slots_; ///< They follow the others, and hold copies with the moving things added.
    int across_;       ///< Slots along each side of a layer.
    int face_size_;    ///< Texels.
    ShadowLayers maps_;
    std::vector<Slot> slots_;
    std::map<Position, int> slot_at_;
    std::vector<NearbyMesh> nearby_;
    std::uint64_t frame_ = 0;
};
} // namespace amble::gpu
