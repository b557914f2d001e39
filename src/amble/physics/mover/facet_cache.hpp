#pragma once
#include <array>
#include <bit>

#include "amble/geometry/facets/facet_pack.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/physics/mover/obstacles.hpp"

namespace amble::detail {
/// A facet, and its separation from the body.
struct FacetContact {
    Separation at;
    Facet facet;
};

struct SweepHit {
    double fraction; ///< Of the motion, that leaves the body a skin's width away.
    FacetContact contact;
};

/// The facets around one body, kept in packs while the body stays among them. Where there are too many to keep,
/// each query searches for its own. Answers never depend on what is kept, and nothing here allocates.
class FacetCache {
public:
    FacetCache(const Obstacles& obstacles, Kernel kernel) : obstacles_(&obstacles), kernel_(pack_kernel(kernel)) {}

    /// Drops what has gone stale. `stride` is the move expected each tick, and only guides what is kept next.
    void refresh(const DVec3& stride);
    /// Takes facets from `obstacles` from now on, and returns where it took them from before.
    const Obstacles& use(const Obstacles& obstacles);
    [[nodiscard]] const Obstacles& obstacles() const { return *obstacles_; }
    /// Leaves out of every answer the facets that `filter` refuses. An empty one refuses none.
    void set_filter(FacetFilter filter);
    /// A second filter, for the length of one move. It is not copied; null removes it.
    void set_extra_filter(const FacetFilter* filter);
    [[nodiscard]] bool filtering() const { return filtering_; }

    /// The first facet that `motion` would bring the body too near to. Ties go to the nearer, then to the lowest id.
    std::optional<SweepHit> sweep(const UprightCapsule& body, const DVec3& motion);
    /// Whether a solid facet is nearer than `gap`.
    bool overlaps(const UprightCapsule& body, double gap = 0);

    /// Calls `visit(const Separation&, const Facet&)` for each facet within `gap`, solid or not, in no fixed order.
    template <class Visit>
    void each_within(const UprightCapsule& body, double gap, Visit&& visit) {
        each_candidate(body, DVec3(0), gap, [&](std::size_t slot) {
            const Separation at = sphere_vs_triangle(body, facets_[slot], frame(slot));
            if (at.gap <= gap) visit(at, facets_[slot]);
            return 1.0;
        });
    }

    /// The body's separation from one facet, if that is solid and within `gap`. The last lookup is cached.
    std::optional<Separation> separation_from(FacetId id, const UprightCapsule& body, double gap);

    /// A counter that changes whenever the set of facets that queries use may have changed.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Facets fetched and queries made so far: a measure of work that needs no clock.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    static constexpr std::size_t capacity = 256; ///< With more facets, searching the tree beats scanning the packs.
    static constexpr std::size_t word = 64;
    static constexpr double done = -1;
    static constexpr std::uint64_t work_per_search = 32; ///< The cost of a tree search, in cached facets.

    static Region region_of(const UprightCapsule& body, const DVec3& motion, double gap);
    [[nodiscard]] bool covers(const Region& region) const { return box_.contains(region.box.grown(region.reach)); }
    // `visit(slot)` returns the share of the motion that is still of interest, or `done`.
    template <class Visit>
    void each_candidate(const UprightCapsule& body, const DVec3& motion, double gap, Visit&& visit);
    template <class Visit>
    void scan(const UprightCapsule& body, const DVec3& motion, double reach, Visit& visit);
    template <class Visit>
    [[gnu::noinline]] void stream(const UprightCapsule& body, const DVec3& motion, const Region& region, Visit& visit);
    [[nodiscard]] bool passes(const Facet& facet) const {
        return (!filter_ || filter_(facet)) && (extra_filter_ == nullptr || (*extra_filter_)(facet));
    }
    const BarycentricFrame& frame(std::size_t slot);
    void cover(const Region& region);
    void store(const Facet& facet);
    void prepare_packs();

    const Obstacles* obstacles_;
    PackKernel kernel_;
    FacetFilter filter_;
    const FacetFilter* extra_filter_ = nullptr;
    bool filtering_ = false;
    DBounds box_;          ///< Where `revision_` is watched. Unless it is crowded, its facets are all in `facets_`.
    bool crowded_ = false; ///< Whether each query searches the obstacles.
    DVec3 anchor_{0};
    DVec3 stride_{0};
    std::uint64_t revision_ = 0;
    std::uint64_t work_ = 0;
    double spread_ = 1; ///< How much of the usual margin the facets here leave room for.
    std::size_t count_ = 0;
    std::uint64_t epoch_ = 0;
    std::optional<std::pair<Facet, BarycentricFrame>> last_found_; ///< By separation_from(), in this `box_`.
    std::array<Facet, capacity> facets_;
    std::array<BarycentricFrame, capacity> frames_;
    std::array<bool, capacity> framed_{}; ///< Most facets are never tested, so a frame is made when first needed.
    std::array<FacetPack, capacity / FacetPack::width> packs_{};
};

inline void FacetCache::store(const Facet& facet) {
    FacetPack& pack = packs_[count_ / FacetPack::width];
    const std::size_t lane = count_ % FacetPack::width;
    const auto store_corner = [&](FacetPack::Row* rows, const DVec3& corner) {
        rows[0][lane] = static_cast<float>(corner.x - anchor_.x);
        rows[1][lane] = static_cast<float>(corner.y - anchor_.y);
        rows[2][lane] = static_cast<float>(corner.z - anchor_.z);
    };
    store_corner(pack.corners[0], facet.corners.a);
    store_corner(pack.corners[1], facet.corners.b);
    store_corner(pack.corners[2], facet.corners.c);
    pack.radius[lane] = facet.radius;
    framed_[count_] = false;
    facets_[count_++] = facet;
}

inline const BarycentricFrame& FacetCache::frame(std::size_t slot) {
    if (!framed_[slot]) frames_[slot] = BarycentricFrame(facets_[slot].corners);
    framed_[slot] = true;
    return frames_[slot];
}

inline Region FacetCache::region_of(const UprightCapsule& body, const DVec3& motion, double gap) {
    constexpr double rounding = 1e-6; // Metres: more than a sweep's arrival may be early by.
    const DVec3 end = body.base + motion;
    return {{glm::min(body.base, end), glm::max(body.base, end) + upward(body.shaft)}, body.radius + gap + rounding};
}

template <class Visit>
void FacetCache::scan(const UprightCapsule& body, const DVec3& motion, double reach, Visit& visit) {
    constexpr int worth_sifting = 3; // Another kernel pass costs less than this many exact tests.
    const Vec3 base = body.base - anchor_;
    const auto probe = [&](double share) {
        const Vec3 move = motion * share;
        return PackQuery{{base.x, base.y, base.z},
                         {move.x, move.y, move.z},
                         static_cast<float>(body.shaft),
                         static_cast<float>(reach)};
    };
    double share = 1;
    for (std::size_t first = 0; first < count_; first += word) {
        const std::size_t count = std::min(count_ - first, word);
        const FacetPack* packs = &packs_[first / FacetPack::width];
        std::uint64_t chosen = kernel_.select(packs, ~std::uint64_t{0} >> (word - count), probe(share));
        while (chosen != 0) {
            const std::size_t slot = first + std::countr_zero(chosen);
            chosen &= chosen - 1;
            if (filtering_ && !passes(facets_[slot])) continue;
            const double still_wanted = visit(slot);
            if (still_wanted == done) return;
            if (still_wanted >= share / 2 || std::popcount(chosen) < worth_sifting) continue;
            share = still_wanted;
            chosen = kernel_.select(packs, chosen, probe(share));
        }
    }
}

template <class Visit>
void FacetCache::each_candidate(const UprightCapsule& body, const DVec3& motion, double gap, Visit&& visit) {
    const Region region = region_of(body, motion, gap);
    ++work_;
    if (!covers(region)) cover(region);
    if (crowded_)
        stream(body, motion, region, visit);
    else
        scan(body, motion, region.reach, visit);
}

template <class Visit>
void FacetCache::stream(const UprightCapsule& body, const DVec3& motion, const Region& region, Visit& visit) {
    struct OneByOne final : FacetSink {
        OneByOne(FacetCache& cache, Visit& to_visit, const SweptAxis& swept)
            : owner(cache), visit(to_visit), axis(swept) {}
        bool add(const Facet& facet) override {
            ++owner.work_;
            if (owner.filtering_ && !owner.passes(facet)) return true;
            owner.facets_[0] = facet;
            owner.framed_[0] = false;
            axis.share = std::min(axis.share, visit(0));
            return axis.share != done;
        }
        [[nodiscard]] const SweptAxis* swept_axis() const override { return &axis; }
        FacetCache& owner;
        Visit& visit;
        SweptAxis axis;
    } sink(*this, visit, {body.base, body.shaft, motion});

    work_ += work_per_search;
    obstacles_->gather(region, sink);
}
} // namespace amble::detail
