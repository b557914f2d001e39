#include "amble/render/passes/lamp_shadows.hpp"

#include <algorithm>
#include <bit>

#include "amble/render/gpu/lamp_clusters.hpp"

namespace amble::gpu {
namespace {
constexpr int cube_faces = 6;

int capacity_for(std::size_t lamps) {
    constexpr std::size_t fewest = 4; // So that a torch or a muzzle flash does not make it start again.
    return static_cast<int>(std::bit_ceil(std::clamp(lamps, fewest, LampClusters::most_lamps)));
}

int face_size_for(const Preset& preset, int slots) {
    constexpr int smallest = 16;
    const double fitting = std::sqrt(static_cast<double>(preset.lamp_shadow_texels) / (cube_faces * slots));
    return std::clamp(static_cast<int>(fitting), smallest, preset.lamp_shadow_size);
}

/// The columns are a face's right, its up, and the way that it looks, as cube.glsl has them.
DMat3 face_axes(int face) {
    DMat3 axes{0};
    axes[0][(face / 2 + 1) % 3] = 1;
    axes[1][(face / 2 + 2) % 3] = 1;
    axes[2][face / 2] = face % 2 == 0 ? 1 : -1;
    return axes;
}

/// A bit for each face that a lamp shines through.
unsigned faces_lit_by(const light::Lamp& lamp) {
    if (lamp.cone_scale == 0) return (1U << cube_faces) - 1;
    constexpr float to_corner = 1.1f; // Radians from a face's axis to past its corner.
    const float widest = std::acos(std::clamp(-lamp.cone_offset / lamp.cone_scale, -1.0f, 1.0f)) + to_corner;
    unsigned faces = 0;
    for (int face = 0; face < cube_faces; ++face)
        if (widest > 3 || glm::dot(Vec3(face_axes(face)[2]), lamp.direction) > std::cos(widest)) faces |= 1U << face;
    return faces;
}

Frustum region_of(const DBounds& box) {
    Frustum region;
    for (int axis = 0; axis < 3; ++axis) {
        region.sides.at(axis) = {DMat3(1)[axis], box.min[axis]};
        region.sides.at(3 + axis) = {-DMat3(1)[axis], -box.max[axis]};
    }
    return region;
}
} // namespace

LampShadows::LampShadows(const Preset& preset, std::size_t lamps)
    : capacity_(capacity_for(lamps)), moving_slots_(std::min(preset.moving_shadow_lamps, capacity_)),
      across_(capacity_ > 128 ? 4 : 1), // A driver need have only 256 layers.
      face_size_(face_size_for(preset, capacity_ + moving_slots_)),
      maps_(unit::lamp_shadows, GL_DEPTH_COMPONENT24, {3 * face_size_ * across_, 2 * face_size_ * across_},
            corner_of(capacity_ + moving_slots_ - 1).z + 1),
      slots_(capacity_) {}

bool LampShadows::suits(std::size_t lamps) const {
    return capacity_for(lamps) <= capacity_ && 4 * capacity_for(lamps) > capacity_;
}

glm::ivec3 LampShadows::corner_of(int slot) const {
    return {slot % across_ * 3 * face_size_, slot / across_ % across_ * 2 * face_size_, slot / (across_ * across_)};
}

double LampShadows::spread() const {
    constexpr double border = 1.5; // Texels.
    return face_size_ / (face_size_ - 2 * border);
}

std::vector<Vec3> LampShadows::update(const Pass& pass, std::span<const light::Lamp> lamps, FrameBlock& block) {
    const Enabled offset(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 3);
    glDepthFunc(GL_LESS);
    set_clear_depth(1);
    ++frame_;
    find_nearby(pass, lamps);

    const Vec2 layer_size = Vec2(3, 2) * static_cast<float>(face_size_ * across_);
    std::vector<Vec3> places;
    int next_copy = capacity_;
    const std::vector<int> indices = assign_slots(lamps);
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        int index = indices[i];
        refresh(pass, lamps[i], index);

        constexpr float farthest_moving = 12; // Metres from the lamp; further on, a prop's shadow is faint.
        const DBounds close = box_around(lamps[i], std::min(lamps[i].reach, farthest_moving));
        MeshSet moving;
        for (const NearbyMesh& mesh :
             next_copy < capacity_ + moving_slots_ ? std::span(nearby_) : std::span<NearbyMesh>())
            if (mesh.placed.mobility == Mobility::moving && mesh.bounds.overlaps(close))
                moving.placed.push_back(mesh.placed);
        if (!moving.placed.empty()) {
            maps_.copy(corner_of(index), corner_of(next_copy), {3 * face_size_, 2 * face_size_});
            index = next_copy++;
            draw_faces(pass, lamps[i], moving, index, faces_lit_by(lamps[i]));
        }
        const Vec3 corner(corner_of(index));
        places.emplace_back(Vec2(corner) / layer_size, corner.z);
    }
    nearby_.clear();
    maps_.bind();
    block.lamp_face = {static_cast<float>(face_size_) / layer_size, 0.5 / spread(), 1.0 / face_size_};
    return places;
}

void LampShadows::find_nearby(const Pass& pass, std::span<const light::Lamp> lamps) {
    if (lamps.empty()) return;
    DBounds lit;
    for (const light::Lamp& lamp : lamps) lit.add(box_around(lamp, lamp.reach));
    std::vector<MeshInstance> found;
    find_loose_meshes(pass.frame, region_of(lit), found);
    for (MeshInstance& placed : found) {
        if (!placed.mesh) continue;
        const Bounds& local = placed.mesh->bounds;
        const DBounds bounds = local.empty() ? lit : placed.placement * DBounds{local.min, local.max};
        const std::uint64_t fingerprint = placed.mobility == Mobility::moving ? 0 : fingerprint_of(placed, pass.meshes);
        nearby_.push_back({std::move(placed), bounds, fingerprint});
    }
}

std::vector<int> LampShadows::assign_slots(std::span<const light::Lamp> lamps) {
    const auto position_of = [](const light::Lamp& lamp) { return std::bit_cast<Position>(lamp.position); };
    for (const light::Lamp& lamp : lamps)
        if (const auto kept = slot_at_.find(position_of(lamp)); kept != slot_at_.end())
            slots_[kept->second].used_in_frame = frame_;

    std::vector<int> indices;
    for (const light::Lamp& lamp : lamps) {
        const auto [entry, is_new] = slot_at_.try_emplace(position_of(lamp));
        if (is_new) {
            const auto oldest = std::ranges::min_element(slots_, {}, &Slot::used_in_frame);
            if (oldest->lamp) slot_at_.erase(*oldest->lamp);
            *oldest = {.lamp = entry->first, .used_in_frame = frame_};
            entry->second = static_cast<int>(oldest - slots_.begin());
        }
        indices.push_back(entry->second);
    }
    return indices;
}

void LampShadows::refresh(const Pass& pass, const light::Lamp& lamp, int index) {
    Slot& slot = slots_[index];
    if (lamp.reach > slot.reach) {
        slot.reach = lamp.reach;
        slot.casters = {};
    }
    const DBounds lit = box_around(lamp, slot.reach);
    const auto is_resting_near = [&](const NearbyMesh& mesh) {
        return mesh.placed.mobility != Mobility::moving && mesh.bounds.overlaps(lit);
    };
    std::uint64_t others = 0;
    for (const NearbyMesh& mesh : nearby_) others += is_resting_near(mesh) ? mesh.fingerprint : 0;
    if (slot.casters.update(pass.still, region_of(lit), others)) slot.faces = 0;
    const unsigned missing = faces_lit_by(lamp) & ~slot.faces;
    if (missing == 0) return;

    const glm::ivec3 corner = corner_of(index);
    maps_.draw_into(corner.z);
    if (slot.faces == 0) {
        const Enabled scissor(GL_SCISSOR_TEST, across_ > 1);
        glScissor(corner.x, corner.y, 3 * face_size_, 2 * face_size_);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    MeshSet resting;
    pass.still.find(region_of(lit), resting);
    for (const NearbyMesh& mesh : nearby_)
        if (is_resting_near(mesh)) resting.placed.push_back(mesh.placed);
    draw_faces(pass, {.position = lamp.position, .reach = slot.reach}, resting, index, missing);
    slot.faces |= missing;
    ++pass.stats.lamp_shadows;
}

void LampShadows::draw_faces(const Pass& pass, const light::Lamp& lamp, const MeshSet& meshes, int index,
                             unsigned faces) const {
    const glm::ivec3 corner = corner_of(index);
    for (int face = 0; face < cube_faces; ++face) {
        if ((faces >> face & 1U) == 0) continue;
        const DMat3 axes = face_axes(face);
        const DVec3 ahead = axes[2] * spread();
        Frustum region{
            {{{ahead + axes[0]}, {ahead - axes[0]}, {ahead + axes[1]}, {ahead - axes[1]}, {-axes[2], -lamp.reach}}}};
        for (Frustum::Side& side : region.sides) side.offset += glm::dot(side.normal, lamp.position);
        // A perspective with no far plane: depth is 1 - bulb_radius / distance.
        const glm::mat4 to_map =
            glm::transpose(glm::mat4(Vec4(axes[0] / spread(), 0), Vec4(axes[1] / spread(), 0),
                                     Vec4(axes[2], -2 * light::Lamp::bulb_radius), Vec4(axes[2], 0)));
        glViewport(corner.x + face % 3 * face_size_, corner.y + face / 3 * face_size_, face_size_, face_size_);
        DepthPainter painter(pass, "shadow.vert", 0, {.center_to_map = to_map});
        for (const DrawBatch& batch : pass.list.build(meshes, {lamp.position, region, casts_shadow}))
            painter.draw(batch);
    }
}
} // namespace amble::gpu
