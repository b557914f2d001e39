#pragma once
#include "amble/model/environment.hpp"
#include "amble/world/component.hpp"

namespace amble {
/// Replaces the default daylight, wherever its object is. Of several, the last counts.
class Sky : public Component {
public:
    using Definition = Environment;
    explicit Sky(const Environment& look = {}) : environment(look) {}

    Environment environment;
};
} // namespace amble
