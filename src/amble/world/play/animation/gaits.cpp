#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/play/animation.hpp"

namespace amble {
namespace {
// Metres a second. A walk and a run play at their own speed at the first two, which are a person's.
constexpr double walking_pace = 1.5;
constexpr double running_pace = 4.5;
constexpr double slowest_walk = 0.1;
constexpr double slowest_run = 3;

constexpr double gait_fade = 0.2; // Seconds.

// Whether some word of the name starts so: "Armature|run_fast" and "FastRunning" do with "run", but "trunk" does not.
bool has_word(const std::string& name, std::string_view start) {
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const std::string lowered = lower_case(name);
    for (std::size_t at = lowered.find(start); at != std::string::npos; at = lowered.find(start, at + 1))
        if (at == 0 || !is_lower(lowered[at - 1]) || (is_lower(name[at - 1]) && !is_lower(name[at]))) return true;
    return false;
}

// Of the candidates with the first of the words that any has, the one with the shortest name: "idle", not "fight_idle".
std::optional<std::size_t> clip_like(const Animation& animation, std::span<const std::size_t> candidates,
                                     std::initializer_list<std::string_view> words) {
    const auto name = [&](std::size_t clip) -> const std::string& { return animation.clips()[clip].name; };
    std::optional<std::size_t> best;
    for (const std::string_view word : words) {
        for (const std::size_t clip : candidates)
            if (has_word(name(clip), word) && (!best || name(clip).size() < name(*best).size())) best = clip;
        if (best) break;
    }
    return best;
}
} // namespace

Locomotion::Locomotion(const Animation& animation, GameObject& walker) : walker_(walker) {
    const std::vector<std::size_t> candidates = animation.clips_within(walker);
    clips_ = {clip_like(animation, candidates, {"idle", "stand", "survey"}), clip_like(animation, candidates, {"walk"}),
              clip_like(animation, candidates, {"run", "jog", "sprint"}),
              clip_like(animation, candidates, {"fall", "jump"})};
}

bool Locomotion::has_clips() const {
    return clips_[idle] || clips_[walk] || clips_[run];
}

void Locomotion::set_motion(double speed, bool grounded) {
    speed_ = speed;
    grounded_ = grounded;
}

void Locomotion::on_enable() {
    if (object().get<Animation>() == nullptr)
        throw Error(quote(object().name()) + " needs an animation to have locomotion");
    choose(0);
}

void Locomotion::tick() {
    if (const Character* character = walker_ ? walker_->get<Character>() : nullptr; character && character->enabled()) {
        // A character that has not yet been spawned is not on the ground, but is not falling either.
        const Mover& mover = character->mover();
        set_motion(length(horizontal(mover.velocity())), mover.grounded() || mover.velocity() == DVec3(0));
    }
    choose(gait_fade);
}

void Locomotion::choose(double fade) {
    auto* animation = object().get<Animation>();
    if (animation == nullptr) return;
    const auto is_on = [&](const std::optional<std::size_t>& clip) {
        return clip && animation->mode(*clip) != Animation::Mode::off;
    };
    // A clip that a game plays once, such as a wave, is left to finish.
    for (std::size_t clip = 0; fade > 0 && clip < animation->clips().size(); ++clip)
        if (animation->mode(clip) == Animation::Mode::once && clip != clips_[jump] && animation->time(clip) > 0 &&
            animation->time(clip) < animation->clips()[clip].duration)
            return;

    GaitClip gait = idle;
    if (speed_ >= slowest_walk && clips_[walk]) gait = walk;
    if (speed_ >= (clips_[walk] ? slowest_run : slowest_walk) && clips_[run]) gait = run;
    if (!grounded_ && clips_[jump]) gait = jump;
    const std::optional<std::size_t> chosen = clips_.at(gait);
    for (const std::optional<std::size_t>& other : clips_)
        if (other != chosen && is_on(other)) animation->stop(*other, fade);
    if (!chosen) return;
    if (!is_on(chosen) || fade == 0) {
        const std::optional<Animation::Mode> mode = gait == jump ? std::nullopt : std::optional(Animation::Mode::loop);
        animation->play(*chosen, {.mode = mode, .fade = fade});
    }
    if (gait == walk || gait == run)
        animation->set_speed(*chosen, std::clamp(speed_ / (gait == walk ? walking_pace : running_pace), 0.5, 2.5));
}
} // namespace amble
