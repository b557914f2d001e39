#pragma once
#include <span>

#include "amble/navigation/machine.hpp"
#include "amble/navigation/move.hpp"
#include "amble/physics/bodies/bounds_tree.hpp"
#include "amble/physics/mover/mover.hpp"

namespace amble::navigation {
/// Counts what a search has cost, with no clock: about one for each triangle looked at.
using Work = std::uint64_t;

/// A level as the search knows it, for one size of body. A higher layer supplies what stands still and how a character
/// ticks. Any number of threads may use it, for as long as the scene behind it is left alone.
class SearchLevel {
public:
    SearchLevel(const SearchLevel&) = delete;
    SearchLevel& operator=(const SearchLevel&) = delete;
    virtual ~SearchLevel() = default;

    /// One tick of a character, with the level's ladders, jump pads, water and surfaces. `ahead` is the direction of
    /// the yaw.
    virtual void tick(Mover& mover, const Controls& controls, const DVec3& ahead,
                      detail::TriggerEffects& effects) const = 0;
    /// The height of the surface of the water that the body is in.
    [[nodiscard]] virtual std::optional<double> water_at(const UprightCapsule& body) const = 0;
    /// Metres by which the real machine is now from that station.
    [[nodiscard]] virtual double distance_from(const MachineAt& at) const = 0;

    void gather(const Arrangement& arrangement, const Region& region, FacetSink& sink) const;

    [[nodiscard]] const MoverSettings& body() const { return body_; }
    [[nodiscard]] Kernel kernel() const { return kernel_; }
    [[nodiscard]] UprightCapsule body_at(const DVec3& feet, bool crouched) const;
    /// A body that is wholly below this height has nothing left to meet.
    [[nodiscard]] double bottom() const { return bottom_; }

    /// The places of which a search notes whether it has touched them.
    [[nodiscard]] std::span<const LevelVolume> goals() const { return goals_; }
    /// Whether the level says that falling there is intended.
    [[nodiscard]] bool in_fall_zone(const UprightCapsule& body) const;

    [[nodiscard]] std::span<const Machine> machines() const { return machines_; }
    /// Calls `visit(MachineId)` for each machine whose zone may overlap `box`.
    template <class Visit>
    void each_machine_near(const DBounds& box, Visit&& visit) const {
        zones_.visit(rounded_out(box), [&](bodies::Index index) { visit(static_cast<MachineId>(index)); });
    }
    /// The machine that the body stands on, or no_machine.
    [[nodiscard]] MachineId machine_under(const MoverState& state) const;
    [[nodiscard]] StationId station_of(MachineId machine, const Arrangement& arrangement) const;
    /// `arrangement` with that machine at that station; nothing if it has no room for another.
    [[nodiscard]] std::optional<Arrangement> with(Arrangement arrangement, const MachineAt& at) const;
    /// Whether a body there has any use for the machine's being at that station.
    [[nodiscard]] bool matters(const MachineAt& at, const DVec3& feet) const;
    /// `arrangement` without the machines that do not matter there.
    [[nodiscard]] Arrangement near(Arrangement arrangement, const DVec3& feet) const;

protected:
    SearchLevel(const MoverSettings& body, Kernel kernel, double bottom)
        : bottom_(bottom), body_(body), kernel_(kernel) {}

    /// Hands over the facets of all that is no part of a machine.
    virtual void gather_fixed(const Region& region, FacetSink& sink) const = 0;
    /// There must be fewer than no_machine.
    void add_machine(Machine machine);

    std::vector<LevelVolume> goals_;
    std::vector<LevelVolume> fall_zones_;
    double bottom_;

private:
    MoverSettings body_;
    Kernel kernel_;
    std::vector<Machine> machines_;
    bodies::BoundsTree zones_;
    std::vector<MachineId> machine_of_; ///< By collider.
};

/// A SearchLevel with its machines at given stations.
class ArrangedLevel final : public Obstacles {
public:
    explicit ArrangedLevel(const SearchLevel& of, const Arrangement& as = {}) : level(of), arrangement(as) {}

    void gather(const Region& region, FacetSink& sink) const override { level.gather(arrangement, region, sink); }
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return arrangement.hash(); }

    const SearchLevel& level;
    Arrangement arrangement;
};
} // namespace amble::navigation
