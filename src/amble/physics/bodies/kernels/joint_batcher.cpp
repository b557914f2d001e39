#include "amble/physics/bodies/kernels/joint_batcher.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace amble::bodies::AMBLE_WIDTH {
void JointBatcher::order(std::span<const JointJob> jobs) {
    std::array<Index, joint_colours + 2> starts{};
    for (const JointJob& job : jobs) ++starts[job.colour + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    ordered_.resize(jobs.size());
    for (const JointJob& job : jobs) ordered_[starts[job.colour]++] = job;
    const auto key = [](const JointJob& job) { return std::pair(job.colour, job.joint->layout); };
    if (!std::ranges::is_sorted(ordered_, {}, key)) std::ranges::stable_sort(ordered_, {}, key);
}

std::span<const JointJob> JointBatcher::batch_from(std::size_t first) const {
    const JointJob& lead = ordered_[first];
    const std::size_t limit = std::min(ordered_.size(), first + (lead.colour == joint_colours ? 1 : lane_count));
    std::size_t end = first + 1;
    while (end < limit && ordered_[end].colour == lead.colour && ordered_[end].joint->layout == lead.joint->layout)
        ++end;
    return std::span(ordered_).subspan(first, end - first);
}

// In two stages: the bodies and rows of the next batch, and the joints of the one after it.
void JointBatcher::prefetch_from(std::size_t first, const SimulationState& state) const {
    for (std::size_t i = first; i < first + lane_count && i + lane_count < ordered_.size(); ++i) {
        prefetch(*ordered_[i + lane_count].joint);
        const JointState& joint = *ordered_[i].joint;
        for (const Index body : joint.body) prefetch(state.bodies[body], offsetof(Body, last_pose));
        for (const JointRow& row : joint.rows) prefetch(row);
    }
}

std::span<JointBatch> JointBatcher::pack(std::span<const JointJob> jobs, const SimulationState& state,
                                         std::span<const InverseMass> inverse_masses, const JointStep& step) {
    if (jobs.empty()) return {};
    order(jobs);
    std::size_t batches = 0;
    std::size_t rows = 0;
    for (std::size_t first = 0; first < ordered_.size(); first += batch_from(first).size(), ++batches)
        rows += ordered_[first].joint->rows.size();
    if (batches_.size() < batches) batches_.resize(batches);
    if (rows_.size() < rows) rows_.resize(rows);

    std::size_t first = 0;
    std::span<BatchRow> room = rows_;
    for (JointBatch& batch : std::span(batches_).first(batches)) {
        const std::span<const JointJob> members = batch_from(first);
        first += members.size();
        prefetch_from(first, state);
        batch.lanes_used = static_cast<int>(members.size());
        batch.rows = room.first(members[0].joint->rows.size());
        room = room.subspan(batch.rows.size());
        for (int lane = 0; lane < lane_count; ++lane) {
            const JointJob& job = members[lane < batch.lanes_used ? lane : 0];
            batch.joint[lane] = job.joint;
            batch.slot_a[lane] = job.slot_a;
            batch.slot_b[lane] = job.slot_b;
        }
        prepare(batch, state, inverse_masses, step);
    }
    return std::span(batches_).first(batches);
}
} // namespace amble::bodies::AMBLE_WIDTH
