#pragma once
#include "amble/support/json.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// What a level says of its object that amble itself has no use for: a level file's `data`, and other tools' `extras`.
class UserData : public Component {
public:
    explicit UserData(std::shared_ptr<const Json> values) : values_(std::move(values)) {}

    /// Null if there is no such key.
    [[nodiscard]] const Json& operator[](std::string_view key) const { return (*values_)[key]; }
    [[nodiscard]] std::span<const Json> members() const { return values_->members(); }

private:
    std::shared_ptr<const Json> values_;
};
} // namespace amble
