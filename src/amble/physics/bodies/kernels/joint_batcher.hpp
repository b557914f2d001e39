#pragma once
#include <span>
#include <vector>

#include "amble/physics/bodies/kernels/joint_batch.hpp"

namespace amble::bodies::AMBLE_WIDTH {
/// Packs joints into batches. It keeps no state between calls, only allocated buffers.
class JointBatcher {
public:
    /// The batches are prepared, in order of colour, and good until the next call.
    [[nodiscard]] std::span<JointBatch> pack(std::span<const JointJob> jobs, const SimulationState& state,
                                             std::span<const InverseMass> inverse_masses, const JointStep& step);

private:
    void order(std::span<const JointJob> jobs);
    void prefetch_from(std::size_t first, const SimulationState& state) const;
    [[nodiscard]] std::span<const JointJob> batch_from(std::size_t first) const;

    std::vector<JointJob> ordered_;
    std::vector<JointBatch> batches_;
    std::vector<BatchRow> rows_;
};
} // namespace amble::bodies::AMBLE_WIDTH
