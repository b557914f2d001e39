#pragma once
#include "amble/support/error.hpp"
#include "amble/world/level/component_types.hpp"
#include "amble/world/settings.hpp"

// A level as plain data: what its files ask for, with every model and level file spliced in.
namespace amble::planning {
/// How an object's mesh collides.
enum class Solidity { mesh, one_sided, convex, trigger, none };

/// What an object may mean for where the player starts. Earlier ones win.
enum class StartMark { level_spawn, named_spawn, declared_spawn, camera, none };

/// How the triangles of some materials collide, whatever their objects say.
struct MaterialRules {
    struct Rule {
        std::string pattern;
        Solidity solidity;
    };
    std::vector<Rule> rules;                    ///< Later ones win.
    std::shared_ptr<const MaterialRules> outer; ///< For a material that none of them matches.

    /// Nothing if no rule names the material, which may be null.
    [[nodiscard]] std::optional<Solidity> find(const Material* material) const;
};

/// Where something was written, for messages and for finding the files that it names.
struct Source {
    std::shared_ptr<const std::filesystem::path> file;
    std::size_t line = 0; ///< 0 for a model's names and extras. What fails there is a warning, not an error.
};

/// The values of the switches with which a component is added. One that is unset does not matter.
struct SwitchCondition {
    std::optional<bool> animations;
    std::optional<bool> gltf_physics;

    [[nodiscard]] bool holds(const Settings& settings) const {
        return animations != !settings.animations && gltf_physics != !settings.gltf_physics;
    }
};

struct PlannedComponent {
    std::string type;
    Source source;
    detail::Preparation prepare;
    Fitting fit; ///< Made by `prepare`, once the object's place is final.
    SwitchCondition condition;
};

struct PlannedObject {
    std::string name;
    int parent = -1;
    std::size_t depth = 0;
    Transform transform;
    std::shared_ptr<const MeshData> mesh;
    std::optional<Shape> shape;       ///< Collides in place of the mesh's triangles.
    std::optional<Solidity> solidity; ///< As the level says. Descendants that say nothing take it too.
    /// Friction and the like for its mesh's collider; handed down too.
    std::shared_ptr<const Collider::Definition> surface;
    std::shared_ptr<const MaterialRules> material_rules; ///< Handed down too.
    bool visible = true;                                 ///< Descendants are hidden with it.
    bool drawn = true;                                   ///< Off for a mesh that only collides.
    bool active = true;
    bool imported = false; ///< Whether it is part of a model that an ancestor names.
    bool names_model = false;
    bool replaced = false;  ///< Whether a collider stands in for its mesh, and for those of a model that it names.
    bool convex = false;    ///< Whether its meshes and its descendants' belong to a moving body.
    bool moves = false;     ///< Whether a clip moves it or an ancestor.
    bool stretches = false; ///< Whether that can change its size or shape.
    /// Whether it is from a model that declares its own physics, and whether that gives it a collider or a trigger.
    bool in_physics_model = false;
    bool has_declared_volume = false;
    bool in_declared_body = false; ///< Whether that model makes it part of a dynamic body.
    bool undeclared = false;       ///< Whether its mesh collides only while the switch `gltf-physics` is off.
    bool barred = false;           ///< Whether the level says that it does not collide, even if its model declares so.
    StartMark mark = StartMark::none;
    std::vector<PlannedComponent> components;
    std::shared_ptr<const Json> data;
};

/// One copy of a model that has clips or physics.
struct ModelCopy {
    std::shared_ptr<const Model> model;
    Source source;
    /// The place of each of its nodes in the model's own plan; none for those that were left out.
    std::shared_ptr<const std::vector<std::optional<std::size_t>>> places;
    std::size_t shift = 0;                ///< Added to those, it gives their places in this plan.
    std::size_t holder = 0;               ///< The object that its root nodes are children of.
    std::vector<std::size_t> still_clips; ///< Those that would spin the whole level.

    [[nodiscard]] std::optional<std::size_t> place_of(int node) const {
        const std::optional<std::size_t>& place = (*places)[node];
        return place ? std::optional(*place + shift) : std::nullopt;
    }
};

struct Plan {
    std::vector<PlannedObject> objects; ///< Parents first. The first is the root, which stands for the file.
    std::vector<SettingValue> settings; ///< Later ones beat earlier.
    std::size_t triangles = 0;
    std::optional<int> version; ///< Of its level file. A model has none.
    std::vector<ModelCopy> copies;
    std::shared_ptr<const Plan> avatar; ///< What the player looks like in the third person, if the level says.

    /// Adds a child of `parent` and returns its index. Like splice(), it throws an Error past a limit.
    std::size_t add(PlannedObject object, std::size_t parent);
    /// Copies what is below the root of `other` to below `parent`, and takes its settings.
    void splice(const Plan& other, std::size_t parent);
    [[nodiscard]] std::vector<Affine> placements() const;
};

/// Throws an Error if that is more than a level may hold.
void check_size(std::size_t objects, std::size_t triangles);

/// Says where the component was written, and on which object.
[[nodiscard]] Error component_error(const PlannedObject& object, const PlannedComponent& component,
                                    const std::exception& cause);

/// A component that needs no preparing.
[[nodiscard]] PlannedComponent ready_component(std::string type, const Source& source, Fitting fit);
} // namespace amble::planning
