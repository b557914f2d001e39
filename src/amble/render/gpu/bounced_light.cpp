#include "amble/render/gpu/bounced_light.hpp"

#include "amble/render/gpu/programs.hpp"
#include "amble/render/light/probe_layout.hpp"

namespace amble::gpu {
namespace {
bool has_bounced_light(const Frame& frame) {
    return frame.still && !frame.view.plan;
}

/// A grid that follows the eye jumps by whole cells, so it fades out at a fixed distance that it always covers.
FrameBlock::Grid placed_grid(const light::ProbeGrid& grid, const DVec3& eye) {
    const DVec3 size = DVec3(light::ProbeGrid::size - 1) * grid.spacing;
    const DVec3 corner = grid.corner() - eye;
    const DVec3 reach = glm::mix(DVec3(1e30), size / 2.0 - light::grid_slack * grid.spacing, grid.follows_eye);
    return {.corner = corner,
            .spacing = static_cast<float>(grid.spacing),
            .low = {glm::max(corner, -reach), 0},
            .high = {glm::min(corner + size, reach), 0}};
}
} // namespace

BouncedLight::BouncedLight(std::shared_ptr<const light::ProbeField> stored) : thread_(std::move(stored)) {
    upload(light::images_of({}));
}

void BouncedLight::update(const Frame& frame, const light::Lighting& lighting, FrameBlock& block) {
    // Tracing starts with a level's second frame, so that it does not hold up the first.
    const bool is_first_frame = !std::exchange(drew_level_, has_bounced_light(frame));
    if (has_bounced_light(frame)) {
        constexpr double offer_period = 0.25; // Seconds; a sprint covers less than the grids' slack in that time.
        since_offer_ += frame.seconds;
        if (!is_first_frame && (since_offer_ >= offer_period || offered_.lock() != frame.still)) {
            thread_.offer({frame.still, lighting, frame.view.eye});
            offered_ = frame.still;
            since_offer_ = 0;
        }
        if (const auto images = thread_.take(frame.seconds)) upload(*images);
        for (const light::ProbeGrid& grid : grids_)
            block.grids.at(block.grid_count++) = placed_grid(grid, frame.view.eye);
    }
    slots_.bind(unit::probe_slots);
    records_.bind(unit::probe_records);
    walls_.bind(unit::probe_walls);
}

void BouncedLight::wait(const Frame& frame, const light::Lighting& lighting) {
    if (!has_bounced_light(frame)) return;
    thread_.wait({frame.still, lighting, frame.view.eye});
    offered_ = frame.still;
}

void BouncedLight::upload(const light::ProbeImages& images) {
    using light::ProbeImages;
    using light::WallMap;
    constexpr glm::ivec3 size = light::ProbeGrid::size;
    grids_ = images.grids;
    slots_.fill(unit::probe_slots, one_integer, size.x * size.y, std::max(size.z * static_cast<int>(grids_.size()), 1),
                grids_.empty() ? nullptr : images.slots.data());
    records_.fill(unit::probe_records, four_floats, ProbeImages::across * ProbeImages::record_texels, images.rows,
                  images.records.data());
    walls_.fill(unit::probe_walls, {GL_R16F, GL_RED, GL_HALF_FLOAT}, ProbeImages::across * WallMap::width,
                images.rows * WallMap::side, images.walls.data(), GL_LINEAR);
    bytes_ = grids_.empty() ? 0
                            : std::span(images.slots).size_bytes() + std::span(images.records).size_bytes() +
                                  std::span(images.walls).size_bytes();
}
} // namespace amble::gpu
