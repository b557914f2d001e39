#include "amble/world/play/routes/machine_driver.hpp"

#include <algorithm>

#include "amble/world/play/animation.hpp"
#include "amble/world/play/rail.hpp"

namespace amble::detail {
namespace {
template <class Mode>
Manner::Kind kind_of(Mode mode) {
    if (mode == Mode::loop) return Manner::Kind::loops;
    if (mode == Mode::hold) return Manner::Kind::holds;
    if (mode == Mode::ride) return Manner::Kind::rides;
    return mode == Mode::shuttle ? Manner::Kind::shuttles : Manner::Kind::once;
}
} // namespace

Manner MachineDriver::manner() const {
    if (rail != nullptr) {
        const Rail::Definition& given = rail->definition();
        return {kind_of(given.mode), given.use && rail->trigger() != nullptr, rail->trigger(),
                rail->length() / given.speed + given.speed / given.acceleration, given.wait};
    }
    constexpr double least_speed = 0.001;
    const Animation::Options given = animation->options(clip);
    return {kind_of(given.mode.value_or(Animation::Mode::once)), given.use.value_or(false), animation->trigger(clip),
            animation->clips()[clip].duration / std::max(given.speed, least_speed), given.wait};
}

MachineDriver::Key MachineDriver::key() const {
    const Manner how = manner();
    if (how.trigger != nullptr && how.goes_to_the_end() && !is_spent())
        return {how.trigger->id(), static_cast<int>(how.kind), how.use ? 1 : 0};
    return rail != nullptr ? Key(rail->object().id(), -1, 0) : Key(animation->object().id(), -2, clip);
}

bool MachineDriver::is_spent() const {
    return animation != nullptr && animation->mode(clip) == Animation::Mode::once && animation->time(clip) > 0;
}

Affine MachineDriver::motion_of(const GameObject& part, double share) const {
    if (rail == nullptr)
        return animation->placement_at(part, clip, animation->clips()[clip].duration * share) *
               inverse(part.placement());
    const GameObject& object = rail->object();
    return object.parent()->placement() * to_affine(rail->transform_at(rail->length() * share)) *
           inverse(object.placement());
}

std::vector<MachineDriver> drivers_of(const GameObject& object) {
    std::vector<MachineDriver> drivers;
    for (const GameObject* link = &object; link != nullptr; link = link->parent()) {
        for (const auto& component : link->components()) {
            if (!component->enabled()) continue;
            if (const auto* rail = dynamic_cast<const Rail*>(component.get())) drivers.push_back({rail});
            const auto* animation = dynamic_cast<const Animation*>(component.get());
            for (const std::size_t clip :
                 animation != nullptr ? animation->clips_moving(object) : std::vector<std::size_t>())
                if (animation->mode(clip) != Animation::Mode::off) drivers.push_back({nullptr, animation, clip});
        }
    }
    return drivers;
}
} // namespace amble::detail
