#include "amble/audit/findings/actor.hpp"

#include "amble/audit/findings/rehearsal.hpp"

namespace amble::findings {
namespace {
constexpr int spare_ticks = ticks_per_second / 2; // After a respawn, so that the walk outlasts a slightly slower fall.
constexpr int swinging_ticks = 8 * ticks_per_second;
} // namespace

Actor::Actor(const AuditedLevel& audited, double delay)
    : sandbox_(audited.original.level(), options_for(audited)), audited_(audited) {
    wait(audited.settling_ticks);
    level_.emplace(sandbox_.world(), audited.level.body());
    wait(static_cast<int>(delay * ticks_per_second));
}

bool Actor::follow(std::vector<Leg> legs, const std::function<bool(const Character&)>& is_over) {
    // They differ only under a `set_up` that does not repeat.
    if (level_->machines().size() != audited_.level.machines().size()) return false;
    for (const Leg& leg : legs)
        if (const MachineAt& at = leg.move.operation)
            has_pushed_ = has_pushed_ || level_->machines()[at.machine].drive == Machine::Drive::loose;
    const bool played = play_route(sandbox_, *level_, std::move(legs), audited_.search.options().arrangement,
                                   [&](const Command& command) {
                                       note(command);
                                       return is_over(sandbox_.player());
                                   });
    if (played && sandbox_.player().respawns() > 0) wait(spare_ticks);
    return played;
}

void Actor::wait_for_doors() {
    if (has_pushed_) wait(swinging_ticks);
    const DVec3 feet = sandbox_.player().mover().feet();
    level_->each_machine_near({feet, feet}, [&](MachineId id) {
        const Machine& machine = level_->machines()[id];
        if (machine.drive != Machine::Drive::held) return;
        for (int left = static_cast<int>(2 * machine.seconds) + 1;
             left > 0 && level_->distance_from({id, machine.rest}) > 1e-3; --left)
            wait(ticks_per_second);
    });
}

void Actor::note(const Command& command) {
    writer_.add(command);
    writer_.follow_view(sandbox_.player());
    if (sandbox_.player().respawns() == 0) path_.push_back(sandbox_.player().mover().feet());
}

void Actor::wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        const Command idle{.yaw = sandbox_.player().command().yaw};
        sandbox_.step(idle);
        note(idle);
    }
}

SandboxOptions options_for(const AuditedLevel& audited) {
    SandboxOptions options = audited.original.options();
    options.spawn = audited.original.player().home();
    return options;
}

std::vector<Leg> short_route(const AuditedLevel& audited, const Attempt& last, const RouteCheck& check) {
    const Place& start = audited.search.graph().places.front();
    return shortened(audited.level, start.state, start.cell.arrangement, legs_to(audited.search.graph(), last), check);
}

std::span<const double> delays_for(const AuditedLevel& audited) {
    return std::span(route_delays).first(audited.level.survey().moving > 0 ? route_delays.size() : 1);
}
} // namespace amble::findings
