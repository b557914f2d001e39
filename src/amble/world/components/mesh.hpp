#pragma once
#include "amble/model/model.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
/// What its object looks like. It does not collide; add a Collider for that.
class Mesh : public Component {
public:
    explicit Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}

    /// At rest.
    [[nodiscard]] const std::shared_ptr<const MeshData>& data() const { return data_; }

    /// Makes its skin follow these objects. There must be an inverse bind matrix for each, as in a SkinBinding.
    void set_skin(std::vector<Handle> joints, std::vector<Affine> inverse_binds);
    /// The objects that its skin follows.
    [[nodiscard]] std::span<const Handle> joints() const;
    /// Morph weights are not part of a recording's state, so whatever sets them must set them again when it is
    /// restored.
    void set_morph_weights(std::vector<double> weights);
    [[nodiscard]] std::span<const double> morph_weights() const { return weights_; }
    /// Whether it has been given a skin or morph weights.
    [[nodiscard]] bool deforms() const { return skin_ || !weights_.empty(); }

    /// Its joints and weights, `blend` of the way from before the last tick to after it.
    [[nodiscard]] MeshPose pose(double blend = 1) const;
    /// data() in that pose. It is the same pointer for as long as the pose stays the same.
    [[nodiscard]] std::shared_ptr<const MeshData> posed(double blend = 1) const;

    void on_enable() override;
    void on_disable() override;
    void on_moved() override;

private:
    void start_deforming();

    struct BoundSkin {
        std::vector<Handle> joints;
        std::vector<Affine> inverse_binds;
    };
    struct PosedCopy {
        MeshPose pose;
        MeshData data;
    };

    std::shared_ptr<const MeshData> data_;
    std::shared_ptr<const BoundSkin> skin_;
    std::vector<double> weights_;
    std::vector<double> earlier_weights_; ///< As the tick `weights_tick_` began.
    std::uint64_t weights_tick_ = 0;
    /// The latest result of posed(). Snapshots share this slot, so that they do not each keep a copy of the mesh.
    std::shared_ptr<std::shared_ptr<const PosedCopy>> latest_;
};
} // namespace amble
