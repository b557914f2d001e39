#pragma once
#include "amble/navigation/search_level.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/play/routes/machine_survey.hpp"

namespace amble {
class JumpPad;
class Ladder;
} // namespace amble

namespace amble::detail {
/// A World as the search for routes knows it. The World must outlive it. Its ladders, pads, water and machines are
/// those that the World had when this was made.
class WorldLevel final : public navigation::SearchLevel {
public:
    /// A body, and the machines that are away from rest around it.
    struct SearchStart {
        MoverState state;
        navigation::Arrangement arrangement;
    };

    WorldLevel(const World& world, const MoverSettings& body, Traveller traveller = Traveller::player);

    void tick(Mover& mover, const navigation::Controls& controls, const DVec3& ahead,
              TriggerEffects& effects) const override;
    [[nodiscard]] std::optional<double> water_at(const UprightCapsule& body) const override;
    [[nodiscard]] double distance_from(const navigation::MachineAt& at) const override;

    /// Makes obstacles of the other characters that are close to this one, where they stand now. Returns whether there
    /// are any.
    bool add_bystanders(const Character& character);

    /// Where a search starts for that character. One that rides a machine is taken along to its nearest station.
    [[nodiscard]] SearchStart start_of(const Character& character) const;

    [[nodiscard]] const World& world() const { return world_; }
    /// The trigger's or the mark's object, in the order of goals().
    [[nodiscard]] const GameObject& goal_object(std::size_t goal) const { return *goal_objects_[goal]; }
    [[nodiscard]] const MachineSurvey& survey() const { return survey_; }

private:
    template <class Kind>
    struct Device {
        std::shared_ptr<const Kind> component;
        navigation::LevelVolume trigger;
    };

    void gather_fixed(const Region& region, FacetSink& sink) const override;
    void add_trigger(const Collider& trigger);
    void add_goal(const GameObject& object, const navigation::LevelVolume& volume);
    [[nodiscard]] navigation::StationId nearest_station(navigation::MachineId machine) const;

    const World& world_;
    MachineSurvey survey_;
    std::vector<std::shared_ptr<const GameObject>> goal_objects_;
    std::vector<Device<Ladder>> ladders_;
    std::vector<Device<JumpPad>> pads_;
    std::vector<navigation::LevelVolume> waters_;
    std::vector<navigation::LevelVolume> bystanders_;
};

[[nodiscard]] Command command_of(const navigation::Controls& controls);
} // namespace amble::detail
