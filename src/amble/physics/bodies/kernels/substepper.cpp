#include <algorithm>
#include <vector>

#include "amble/physics/bodies/kernels/batch.hpp"
#include "amble/physics/bodies/kernels/joint_batcher.hpp"

namespace amble::bodies::AMBLE_WIDTH {
namespace {
class BatchSubstepper final : public Substepper {
public:
    void run(const SimulationState& state, const SubstepWork& work) override;

private:
    std::span<Batch> pack(const SubstepWork& work);

    std::vector<Batch> batches_;
    std::vector<BatchPoint> points_;
    Patch spare_;
    JointBatcher joint_batcher_;
};

// The jobs of the batch that begins at `first`.
std::span<const PatchJob> batch_from(std::span<const PatchJob> jobs, std::size_t first) {
    const int colour = jobs[first].order / Manifold::most_points;
    const std::size_t limit = std::min(jobs.size(), first + (colour == patch_colours ? 1 : lane_count));
    std::size_t end = first + 1;
    while (end < limit && jobs[end].order / Manifold::most_points == colour) ++end;
    return jobs.subspan(first, end - first);
}

int points_of(const PatchJob& job) {
    return Manifold::most_points - job.order % Manifold::most_points;
}

// Prefetches the patches of about one batch.
void prefetch_patches(std::span<const PatchJob> jobs, std::size_t first) {
    if (jobs.size() < SimulationState::least_to_prefetch) return;
    for (std::size_t i = first; i < std::min(first + lane_count, jobs.size()); ++i) prefetch(*jobs[i].patch);
}

std::span<Batch> BatchSubstepper::pack(const SubstepWork& work) {
    std::size_t count = 0;
    std::size_t points = 0;
    for (std::size_t first = 0; first < work.jobs.size(); first += batch_from(work.jobs, first).size(), ++count)
        points += points_of(work.jobs[first]);
    if (batches_.size() < count) batches_.resize(count);
    if (points_.size() < points) points_.resize(points);

    const std::span<Batch> batches = std::span(batches_).first(count);
    std::size_t first = 0;
    std::span<BatchPoint> room = points_;
    for (Batch& batch : batches) {
        const std::span<const PatchJob> jobs = batch_from(work.jobs, first);
        first += jobs.size();
        prefetch_patches(work.jobs, first + lane_count);
        batch.points = room.first(points_of(jobs[0]));
        room = room.subspan(batch.points.size());
        for (int lane = 0; lane < lane_count; ++lane) {
            const PatchJob job = lane < std::ssize(jobs) ? jobs[lane] : PatchJob{&spare_, 0, 0, 0};
            batch.patch[lane] = job.patch;
            batch.slot_a[lane] = job.slot_a;
            batch.slot_b[lane] = job.slot_b;
            const Softness& soft = work.contact_softness[work.inverse_masses[job.slot_b].inverse_mass > 0 ? 1 : 0];
            batch.push_rate[lane] = soft.push_rate;
            batch.stiffness[lane] = soft.stiffness;
        }
        prepare(batch, work.inverse_masses);
    }
    return batches;
}

void BatchSubstepper::run(const SimulationState& state, const SubstepWork& work) {
    const JointStep& step = work.step;
    const float substep = step.substep;
    const std::span<Twist> velocities = work.velocities;
    const std::span<Twist> moves = work.moves;
    const std::span<Batch> batches = pack(work);
    const std::span<JointBatch> joints = joint_batcher_.pack(work.joint_jobs, state, work.inverse_masses, step);
    for (int i = 0; i < work.substeps; ++i) {
        for (const Index slot : work.slots) {
            const ExternalForces& drive = work.forces[slot];
            Twist& velocity = velocities[slot];
            velocity = {velocity.linear * drive.kept.linear + drive.gain.linear,
                        velocity.angular * drive.kept.angular + drive.gain.angular};
        }
        warm_start(joints, velocities, moves, step);
        warm_start(batches, velocities);
        if (solve_joints(joints, velocities, step)) damp_swings(joints, velocities, substep);
        for (int push = 0; push < work.pushes; ++push) push_apart(batches, velocities, substep);
        for (const Index slot : work.slots) {
            moves[slot].linear += velocities[slot].linear * substep;
            moves[slot].angular += velocities[slot].angular * substep;
        }
        turn_frames(joints, velocities, substep);
        relax(joints, velocities, step);
        relax(batches, velocities, moves, substep);
    }
    for (const JointBatch& batch : joints) {
        store(batch, velocities, step, work.seconds);
        for (int lane = 0; lane < batch.lanes_used; ++lane) {
            work.rotations[batch.slot_a[lane]] = batch.turn_a.lane(lane);
            work.rotations[batch.slot_b[lane]] = batch.turn_b.lane(lane);
        }
    }
    for (std::size_t i = 0; i < batches.size(); ++i) {
        if (work.jobs.size() >= SimulationState::least_to_prefetch && i + 2 < batches.size())
            for (const Patch* patch : batches[i + 2].patch) prefetch(*patch);
        store(batches[i]);
        apply_restitution(batches[i], velocities, work.first_velocities, work.inverse_masses);
    }
}
} // namespace

std::unique_ptr<Substepper> make_substepper() {
    return std::make_unique<BatchSubstepper>();
}
} // namespace amble::bodies::AMBLE_WIDTH
