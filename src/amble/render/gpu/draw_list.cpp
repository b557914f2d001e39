#include "amble/render/gpu/draw_list.hpp"

#include <algorithm>
#include <tuple>

#include "amble/render/gpu/driver.hpp"

namespace amble::gpu {
namespace {
// As in instance.glsl.
constexpr GLuint color_attribute = 4;
constexpr GLuint first_instance_attribute = 5;
constexpr GLuint instance_attributes = 4;
constexpr GLuint origin_attribute = 9;

/// A mesh that is placed more often is drawn whole, as instances: that saves more than culling its pieces would.
constexpr std::size_t most_placements_in_pieces = 4;

/// Bands end at 1, 2, 4, 8, 16 and 32 metres; the rest is one.
int band_of(double distance) {
    constexpr int last = 6;
    return std::min(std::ilogb(std::max(2 * distance, 1.0)), last);
}

DBounds placed_bounds(const MeshInstance& placed, const Piece& piece) {
    return placed.placement * DBounds{piece.bounds.min, piece.bounds.max};
}
} // namespace

std::span<const DrawBatch> DrawList::build(std::span<const MeshInstance> placed, const Selection& selection,
                                           std::span<const InstanceGroup* const> groups) {
    placements_.clear();
    for (const MeshInstance& each : placed) ++placements_[each.mesh.get()];
    items_.clear();
    for (const MeshInstance& each : placed) gather(each, selection);
    for (const InstanceGroup* group : groups) gather(*group, selection);
    sort(selection.order);

    batches_.clear();
    instances_.clear();
    piece_counts_.clear();
    piece_offsets_.clear();
    const DrawItem* previous = nullptr;
    for (const DrawItem& item : items_) append(item, std::exchange(previous, &item), selection.eye);
    if (!instances_.empty()) fill(GL_ARRAY_BUFFER, instance_buffer_, instances_, GL_STREAM_DRAW);
    return batches_;
}

void DrawList::gather(const MeshInstance& placed, const Selection& selection) {
    if (!placed.mesh) return;
    const bool mirrored = glm::determinant(placed.placement.linear) < 0;
    const bool is_rare = placements_[placed.mesh.get()] <= most_placements_in_pieces;
    const bool blended = selection.order == Selection::Order::back_to_front;
    for (std::size_t index = 0; index < placed.mesh->primitives.size(); ++index) {
        const GpuPrimitive& primitive = meshes_.get(placed.mesh, index);
        if (primitive.pieces.empty() || (selection.wanted != nullptr && !selection.wanted(primitive))) continue;
        const auto add = [&](const Piece& piece, const DBounds& bounds) {
            const DVec3 point = blended ? bounds.center() : glm::clamp(selection.eye, bounds.min, bounds.max);
            const double distance = glm::distance(point, selection.eye);
            const int band = selection.order == Selection::Order::near_to_far ? band_of(distance) : 0;
            items_.push_back({&primitive, &piece, &placed, mirrored, distance, band, bounds});
        };

        const DBounds whole = placed_bounds(placed, primitive.whole);
        if (!selection.region.may_overlap(whole)) continue;
        // Blending in the wrong order within one of many objects shows only from close by.
        const bool is_close = blended && glm::distance(whole.center(), selection.eye) < glm::length(whole.size());
        if (primitive.pieces.size() == 1 || !(is_rare || is_close)) {
            add(primitive.whole, whole);
            continue;
        }
        for (const Piece& piece : primitive.pieces) {
            const DBounds bounds = placed_bounds(placed, piece);
            if (selection.region.may_overlap(bounds)) add(piece, bounds);
        }
    }
}

void DrawList::gather(const InstanceGroup& group, const Selection& selection) {
    if (!selection.region.may_overlap(group.bounds)) return;
    const MeshInstance& example = *group.example;
    const bool mirrored = glm::determinant(example.placement.linear) < 0;
    const double distance = glm::distance(glm::clamp(selection.eye, group.bounds.min, group.bounds.max), selection.eye);
    const int band = selection.order == Selection::Order::near_to_far ? band_of(distance) : 0;
    for (std::size_t index = 0; index < example.mesh->primitives.size(); ++index) {
        const GpuPrimitive& primitive = meshes_.get(example.mesh, index);
        if (primitive.pieces.empty() || (selection.wanted != nullptr && !selection.wanted(primitive))) continue;
        items_.push_back({&primitive, &primitive.whole, &example, mirrored, distance, band, group.bounds, &group});
    }
}

void DrawList::sort(Selection::Order order) {
    if (order == Selection::Order::back_to_front) {
        std::ranges::stable_sort(items_, std::greater{}, &DrawItem::distance);
        return;
    }

    std::ranges::stable_sort(items_, {}, [](const DrawItem& item) {
        const GpuPrimitive& primitive = *item.primitive;
        const MeshInstance* pieces_of = item.piece == &primitive.whole ? nullptr : item.placed;
        return std::tuple{item.band,
                          primitive.features,
                          primitive.material->serial,
                          primitive.serial,
                          item.mirrored,
                          item.placed->mobility == Mobility::fixed,
                          item.group != nullptr,
                          pieces_of,
                          item.distance};
    });
}

void DrawList::append(const DrawItem& item, const DrawItem* previous, const DVec3& eye) {
    const bool fixed = item.placed->mobility == Mobility::fixed;
    const bool same_state = previous != nullptr && previous->group == nullptr && item.group == nullptr &&
                            previous->primitive == item.primitive && previous->mirrored == item.mirrored &&
                            batches_.back().fixed == fixed;
    const bool another_piece = same_state && previous->placed == item.placed && batches_.back().instances == 1;
    const bool another_instance = same_state && previous->piece == item.piece && batches_.back().pieces == 1;
    if (!another_piece && !another_instance) {
        batches_.push_back({item.primitive,
                            item.mirrored,
                            fixed,
                            instances_.size(),
                            0,
                            piece_counts_.size(),
                            0,
                            instance_buffer_,
                            Vec3(0),
                            {}});
    }
    batches_.back().bounds.add(item.bounds);
    if (const InstanceGroup* group = item.group) {
        DrawBatch& batch = batches_.back();
        batch.first_instance = group->first_record;
        batch.instances = group->count;
        batch.records = group->buffer;
        batch.origin = group->bounds.center() - eye;
    } else if (!another_piece) {
        instances_.push_back(InstanceRecord::of(*item.placed, eye));
        ++batches_.back().instances;
    }
    if (!another_instance) {
        piece_counts_.push_back(static_cast<GLsizei>(item.piece->index_count));
        piece_offsets_.push_back(buffer_offset(item.piece->first_index * sizeof(std::uint32_t)));
        ++batches_.back().pieces;
    }
}

void DrawList::draw(const DrawBatch& batch) {
    glFrontFace(batch.mirrored ? GL_CW : GL_CCW);
    glBindVertexArray(batch.primitive->vertex_array);
    if (!batch.primitive->colored) glVertexAttrib4f(color_attribute, 1, 1, 1, 1);
    glVertexAttrib3f(origin_attribute, batch.origin.x, batch.origin.y, batch.origin.z);
    glBindBuffer(GL_ARRAY_BUFFER, batch.records);
    point_at_instances(first_instance_attribute, instance_attributes, batch.first_instance);

    const std::span counts = std::span(piece_counts_).subspan(batch.first_piece, batch.pieces);
    const void* const* offsets = &piece_offsets_[batch.first_piece];
    if (batch.pieces == 1) {
        glDrawElementsInstanced(GL_TRIANGLES, counts[0], GL_UNSIGNED_INT, *offsets,
                                static_cast<GLsizei>(batch.instances));
    } else {
        draw_ranges(counts, offsets);
    }
    ++stats_.draw_calls;
    for (const GLsizei count : counts) stats_.triangles += count / 3 * batch.instances;
}
} // namespace amble::gpu
