#pragma once
#include "amble/model/model.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// What its object looks like. It does not collide; add a Collider for that.
class Mesh : public Component {
public:
    explicit Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}

    [[nodiscard]] const std::shared_ptr<const MeshData>& data() const { return data_; }

    void on_enable() override;
    void on_disable() override;
    void on_moved() override;

private:
    std::shared_ptr<const MeshData> data_;
};
} // namespace amble
