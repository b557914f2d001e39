#include "amble/physics/mover/facet_cache.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
// These trade fetching often against scanning much. They were tuned on real levels, and change no result.
constexpr double side_margin = 0.15; // Metres.
constexpr double rise_margin = 0.55; // Metres: enough for stepping up and snapping down.
constexpr double ticks_ahead = 12;
constexpr double farthest_ahead = 4; // Metres.
constexpr double least_spread = 0.1;
constexpr double least_margin_spread = 0.5; // The margins shrink less than the look ahead does.
// The cached region is scaled by one of these, if its contents changed, nearly filled the cache, or left room.
constexpr double after_change = 1.0 / 4; // What moved will likely move again.
constexpr double after_crowding = 0.7;
constexpr double after_room = 1.5;
constexpr double overflow_divisor = 3; // Or divided by this, if they did not fit at all.
constexpr double crowded_margin = 0.6; // Metres that the body moves before caching is tried again.
constexpr double longest_piece = 2;    // Metres. The box around a longer slanted sweep is mostly empty.
} // namespace

void FacetCache::refresh(const DVec3& stride) {
    stride_ = stride;
    if (!box_.empty() && obstacles_->revision(box_) == revision_) return;
    ++epoch_;
    if (box_.empty()) return;
    box_ = {};
    spread_ = std::max(spread_ * after_change, least_spread);
}

const Obstacles& FacetCache::use(const Obstacles& obstacles) {
    ++epoch_;
    box_ = {};
    return *std::exchange(obstacles_, &obstacles);
}

void FacetCache::set_filter(FacetFilter filter) {
    filter_ = std::move(filter);
    set_extra_filter(extra_filter_);
}

void FacetCache::set_extra_filter(const FacetFilter* filter) {
    ++epoch_;
    extra_filter_ = filter;
    filtering_ = filter_ || extra_filter_ != nullptr;
}

void FacetCache::cover(const Region& region) {
    struct Keep final : FacetSink {
        explicit Keep(FacetCache& into) : owner(into) {}
        bool add(const Facet& facet) override {
            overflowed = overflowed || owner.count_ == capacity;
            if (!overflowed) owner.store(facet);
            return !overflowed;
        }
        FacetCache& owner;
        bool overflowed = false;
    } keep(*this);

    ++epoch_;
    last_found_.reset();
    const DVec3 margin =
        DVec3{side_margin, rise_margin, side_margin} * std::max(spread_, least_margin_spread) + region.reach;
    const DVec3 ahead = glm::clamp(stride_ * ticks_ahead, -farthest_ahead, farthest_ahead) * spread_;
    box_ = {region.box.min - margin + glm::min(ahead, 0.0), region.box.max + margin + glm::max(ahead, 0.0)};
    anchor_ = region.box.min;
    count_ = 0;
    obstacles_->gather({box_}, keep);
    crowded_ = keep.overflowed;
    if (crowded_) {
        work_ += capacity;
        box_ = box_.grown(crowded_margin);
        spread_ = std::max(spread_ / overflow_divisor, least_spread);
    } else {
        const bool nearly_full = count_ > capacity * 2 / 3;
        spread_ = std::clamp(spread_ * (nearly_full ? after_crowding : after_room), least_spread, 1.0);
        prepare_packs();
    }
    revision_ = obstacles_->revision(box_);
}

void FacetCache::prepare_packs() {
    work_ += count_;
    kernel_.prepare(packs_.data(), (count_ + FacetPack::width - 1) / FacetPack::width);
}

std::optional<SweepHit> FacetCache::sweep(const UprightCapsule& body, const DVec3& motion) {
    std::optional<SweepHit> first;
    double limit = 1;
    const auto try_facet = [&](std::size_t slot) {
        const Facet& facet = facets_[slot];
        const auto impact = sweep_sphere_vs_triangle(body, motion, facet, frame(slot), tolerance::clearance, limit);
        if (impact && (!first || std::tie(impact->fraction, impact->at.gap, facet.id) <
                                     std::tie(first->fraction, first->contact.at.gap, first->contact.facet.id))) {
            first = SweepHit{impact->fraction, {impact->at, facet}};
            // Keep the limit just past the hit, so that rounding cannot make a tie depend on the facets' order.
            limit = std::min(impact->fraction + 1e-9, 1.0);
        }
        return limit;
    };

    if (length_squared(motion) <= longest_piece * longest_piece) {
        each_candidate(body, motion, tolerance::clearance, try_facet);
    } else {
        const double piece = longest_piece / length(motion);
        for (int i = 0; i * piece <= limit; ++i)
            each_candidate({body.base + motion * (i * piece), body.shaft, body.radius}, motion * piece,
                           tolerance::clearance,
                           [&](std::size_t slot) { return std::max(try_facet(slot) / piece - i, 0.0); });
    }
    if (first) {
        const double approach = -dot(first->contact.at.normal, motion);
        first->fraction = std::max(first->fraction - (tolerance::skin - tolerance::clearance) / approach, 0.0);
    }
    return first;
}

bool FacetCache::overlaps(const UprightCapsule& body, double gap) {
    bool found = false;
    each_candidate(body, DVec3(0), gap, [&](std::size_t slot) {
        const Separation at = sphere_vs_triangle(body, facets_[slot], frame(slot));
        found = at.gap < gap && is_solid(facets_[slot], at);
        return found ? done : 1.0;
    });
    return found;
}

std::optional<Separation> FacetCache::separation_from(FacetId id, const UprightCapsule& body, double gap) {
    if (filtering_ || !last_found_ || last_found_->first.id != id || !covers(region_of(body, DVec3(0), gap))) {
        last_found_.reset();
        each_candidate(body, DVec3(0), gap, [&](std::size_t slot) {
            if (facets_[slot].id == id) last_found_.emplace(facets_[slot], frame(slot));
            return last_found_ ? done : 1.0;
        });
    }
    if (!last_found_) return std::nullopt;
    const auto& [facet, its_frame] = *last_found_;
    const Separation at = sphere_vs_triangle(body, facet, its_frame);
    if (at.gap <= gap) return is_solid(facet, at) ? std::optional(at) : std::nullopt;
    // Only some kernels find a facet that is out of reach. If it were kept, work() would depend on the kernel.
    last_found_.reset();
    return std::nullopt;
}
} // namespace amble::detail
