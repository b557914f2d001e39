#pragma once
#include "amble/support/json.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Data about an object that amble keeps for the game and does not use: a level file's `data`, and other tools'
/// `extras`.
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
