#include "amble/physics/mover/neighbourhood.hpp"

#include <algorithm>
#include <tuple>

#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
// These trade fetching often against scanning much. They were tuned on real levels, and change no result.
constexpr double side_margin = 0.25; // Metres.
constexpr double rise_margin = 0.55; // Metres: enough for stepping up and snapping down.
constexpr double ticks_ahead = 16;
constexpr double farthest_ahead = 4; // Metres.
constexpr double least_spread = 0.1;
constexpr int crowded_pause = 8;    // Ticks.
constexpr double longest_piece = 2; // Metres. The box around a longer slanted sweep is mostly empty.
} // namespace

void Neighbourhood::refresh(const DVec3& stride) {
    stride_ = stride;
    crowded_ticks_ = std::max(crowded_ticks_ - 1, 0);
    if (kept_.empty() || obstacles_.revision(kept_) == revision_) return;
    kept_ = {};
    spread_ = std::max(spread_ / 4, least_spread); // What moved will likely move again.
}

bool Neighbourhood::keep_around(const Region& region) {
    struct Keep final : FacetSink {
        explicit Keep(Neighbourhood& into) : owner(into) {}
        bool add(const Facet& facet) override {
            overflowed = overflowed || owner.count_ == capacity;
            if (!overflowed) owner.store(facet);
            return !overflowed;
        }
        Neighbourhood& owner;
        bool overflowed = false;
    } keep(*this);

    kept_ = {};
    if (crowded_ticks_ > 0) return false;
    const DVec3 margin = DVec3{side_margin, rise_margin, side_margin} * std::max(spread_, 0.5) + region.reach;
    const DVec3 ahead = glm::clamp(stride_ * ticks_ahead, -farthest_ahead, farthest_ahead) * spread_;
    const DBounds box{region.box.min - margin + glm::min(ahead, 0.0), region.box.max + margin + glm::max(ahead, 0.0)};
    anchor_ = region.box.min;
    count_ = 0;
    obstacles_.gather({box}, keep);
    if (keep.overflowed) {
        work_ += capacity;
        if (spread_ <= least_spread) crowded_ticks_ = crowded_pause;
        spread_ = std::max(spread_ / 3, least_spread);
        return false;
    }
    spread_ = std::clamp(count_ > capacity / 2 ? spread_ * 0.7 : spread_ * 1.5, least_spread, 1.0);
    seal();
    kept_ = box;
    revision_ = obstacles_.revision(box);
    return true;
}

void Neighbourhood::seal() {
    work_ += count_;
    kernel_.prepare(packs_.data(), (count_ + FacetPack::width - 1) / FacetPack::width);
}

std::optional<Hit> Neighbourhood::sweep(const UprightCapsule& body, const DVec3& motion) {
    std::optional<Hit> first;
    const auto try_facet = [&](const Facet& facet) {
        // A little past the best so far, so that rounding cannot make a tie depend on which facet came first.
        const double limit = first ? std::min(first->fraction + 1e-9, 1.0) : 1;
        const std::optional<Impact> impact = amble::sweep(body, motion, facet, tolerance::clearance, limit);
        if (impact && (!first || std::tie(impact->fraction, impact->at.gap, facet.id) <
                                     std::tie(first->fraction, first->touch.at.gap, first->touch.facet.id)))
            first = Hit{impact->fraction, {impact->at, facet}};
    };

    if (length_squared(motion) <= longest_piece * longest_piece) {
        each_candidate(body, motion, tolerance::clearance, try_facet);
    } else {
        const double piece = longest_piece / length(motion);
        for (int i = 0; i * piece <= (first ? first->fraction : 1); ++i)
            each_candidate({body.base + motion * (i * piece), body.shaft, body.radius}, motion * piece,
                           tolerance::clearance, try_facet);
    }
    if (first) {
        const double approach = -dot(first->touch.at.normal, motion);
        first->fraction = std::max(first->fraction - (tolerance::skin - tolerance::clearance) / approach, 0.0);
    }
    return first;
}

bool Neighbourhood::overlaps(const UprightCapsule& body, double gap) {
    bool found = false;
    each_candidate(body, DVec3(0), gap, [&](const Facet& facet) {
        if (found) return;
        const Separation at = separation(body, facet);
        found = at.gap < gap && is_solid(facet, at);
    });
    return found;
}
} // namespace amble::detail
