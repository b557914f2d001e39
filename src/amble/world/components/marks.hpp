#pragma once
#include "amble/geometry/vector.hpp"
#include "amble/world/component.hpp"

// What a level's maker tells the audit. They do nothing in play.
namespace amble {
/// A box about its object, which turns and scales with it.
class Mark : public Component {
public:
    struct Definition {
        DVec3 size{1}; ///< Metres, from side to side.
    };

    explicit Mark(const Definition& definition) : size_(definition.size) {}

    [[nodiscard]] const DVec3& size() const { return size_; }

private:
    DVec3 size_;
};

/// A place that a player must be able to reach.
class Goal final : public Mark {
public:
    using Mark::Mark;
};

/// A place that a player must not be able to reach.
class Forbidden final : public Mark {
public:
    using Mark::Mark;
};

/// A place where falling is intended: the audit reports no hole for a fall through it, and no trap within it.
class FallZone final : public Mark {
public:
    using Mark::Mark;
};
} // namespace amble
