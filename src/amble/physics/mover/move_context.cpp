#include "amble/physics/mover/move_context.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
constexpr double slope_rounding = 1e-5;   // Of a cosine: a ramp built to the limit, in floats, is walkable.
constexpr double shallowest_tread = 0.12; // Metres. Real stairs have 0.2 or more; ribs and mouldings have less.
constexpr double foot_share = 0.4;        // Of the radius, so that the foot fits wherever a small body does.
} // namespace

MoveRules::MoveRules(const MoverSettings& settings)
    : radius(settings.radius), standing_shaft(settings.standing_height() - 2 * radius),
      crouching_shaft(settings.crouching_height() - 2 * radius), step(settings.step_height + tolerance::step),
      least_normal_y(sine_cosine(settings.max_slope).cosine - slope_rounding),
      steepest_rise(std::sqrt(1 - least_normal_y * least_normal_y) / least_normal_y),
      foot_radius(std::min(radius * foot_share, shallowest_tread)),
      foot_lift((foot_radius + tolerance::touch) / std::max(least_normal_y, foot_share)),
      jump_speed(std::sqrt(2 * settings.gravity * settings.jump_height)),
      rolls_over_step(radius * (1 - least_normal_y) > step) {}

void ContactList::add(const MoverContact& contact) {
    std::size_t slot = 0;
    while (slot < count && slot + 1 < items.size() && items[slot].facet != contact.facet) ++slot;
    items[slot] = contact;
    count = std::max(count, slot + 1);
}
} // namespace amble::detail
