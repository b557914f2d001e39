#pragma once
#include "amble/support/error.hpp"
#include "amble/world/level/component_types.hpp"
#include "amble/world/settings.hpp"

// A level as plain data: what its files ask for, with every model and level file spliced in.
namespace amble::planning {
/// How an object's mesh collides.
enum class Solidity { mesh, one_sided, convex, trigger, none };

/// What an object may mean for where the player starts. Earlier ones win.
enum class StartMark { level_spawn, named_spawn, camera, none };

/// Where something was written, for messages and for finding the files that it names.
struct Source {
    std::shared_ptr<const std::filesystem::path> file;
    std::size_t line = 0; ///< 0 for a model's names and extras. What fails there is a warning, not an error.
};

struct PlannedComponent {
    std::string type;
    Source source;
    detail::Preparation prepare;
    Fitting fit; ///< Made by `prepare`, once the object's place is final.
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
    bool visible = true; ///< Descendants are hidden with it.
    bool drawn = true;   ///< Off for a mesh that only collides.
    bool active = true;
    bool imported = false; ///< Whether it is part of a model that an ancestor names.
    bool names_model = false;
    bool replaced = false; ///< Whether a collider stands in for its mesh, and for those of a model that it names.
    bool convex = false;   ///< Whether its meshes and its descendants' belong to a moving body.
    StartMark mark = StartMark::none;
    std::vector<PlannedComponent> components;
    std::shared_ptr<const Json> data;
};

struct Plan {
    std::vector<PlannedObject> objects; ///< Parents first. The first is the root, which stands for the file.
    std::vector<SettingValue> settings; ///< Later ones beat earlier.
    std::size_t triangles = 0;
    std::optional<int> version; ///< Of its level file. A model has none.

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
