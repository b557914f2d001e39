#pragma once
#include <functional>
#include <map>

#include "amble/model/model.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/level/fields.hpp"

namespace amble {
/// Puts a component on its object. It is called for each World, perhaps on several threads at once, when all of the
/// level's objects exist; so it can find() others by name.
using Fitting = std::function<void(GameObject&)>;

/// The object that a component is being prepared for, while the level loads. It is good for that call only.
class Site {
public:
    /// From its own space to the world's.
    [[nodiscard]] virtual const Affine& placement() const = 0;
    /// Whether the level is loaded to be seen and heard. If not, files that only serve that need not be read.
    [[nodiscard]] virtual bool presented() const = 0;

    /// The file that `name` stands for, beside the file that holds the component. Found or not, it is watched.
    [[nodiscard]] virtual std::optional<std::filesystem::path> find_file(const std::string& name) = 0;
    /// That image, or a placeholder and a warning; null if the level is not presented.
    [[nodiscard]] virtual std::shared_ptr<const Image> image(const std::string& name) = 0;
    virtual void warn(const std::string& warning) = 0;

    /// Gives the object this look. It collides as `shape`, if there is one, and not as the triangles.
    virtual void set_mesh(std::shared_ptr<const MeshData> mesh, std::optional<Shape> shape) = 0;
    /// These two change how the object's meshes collide, unless the level says how: not at all, or as convex hulls.
    virtual void replace_collision() = 0;
    virtual void require_convex_collision() = 0;
    /// The colliders that its meshes and its descendants' are given take all but their shape from `surface`.
    virtual void set_surface(const Collider::Definition& surface) = 0;

protected:
    ~Site() = default;
};

class ComponentTypes;

namespace detail {
/// Work that is done once for a level and not for each World. It may throw; it may return no Fitting.
using Preparation = std::function<Fitting(Site&)>;

struct ComponentType {
    std::string help;
    Fields keys;
    std::function<Preparation(const Json&)> read;
};
using TypesByName = std::map<std::string, ComponentType, std::less<>>;

[[nodiscard]] inline const TypesByName& by_name(const ComponentTypes& types);
} // namespace detail

/// The components that level files and glTF `extras` can name.
///
///     ComponentTypes types = built_in_components();
///     types.add<Fragile>("fragile", "Breaks when it is hit", [](Fields& fields, Fragile::Definition& fragile) {
///         fields.read("strength", fragile.strength, "The impulse that breaks it", above_zero);
///     });
///     const auto level = Level::load(path, {.components = &types}, import_model);
class ComponentTypes {
public:
    /// For a component that is made from its `Definition`. A second type of one name takes the first's place.
    template <std::derived_from<Component> T>
    void add(std::string name, std::string help, std::function<void(Fields&, typename T::Definition&)> describe) {
        using Definition = typename T::Definition;
        add_prepared<Definition>(std::move(name), std::move(help), std::move(describe),
                                 [](const Definition& definition, Site&) {
                                     return [definition](GameObject& object) { object.add<T>(definition); };
                                 });
    }

    /// For a component with nothing to set.
    template <std::derived_from<Component> T>
    void add(std::string name, std::string help) {
        add_prepared<int>(
            std::move(name), std::move(help), [](Fields&, int&) {},
            [](const int&, Site&) { return [](GameObject& object) { object.add<T>(); }; });
    }

    /// For one that needs files or its place: `describe` fills in a `Keys`, and `prepare` makes the Fitting of it.
    /// `prepare` runs once for each object as the level loads. It may return no Fitting, or throw to refuse the keys.
    template <class Keys>
    void add_prepared(std::string name, std::string help, std::function<void(Fields&, Keys&)> describe,
                      std::function<Fitting(const Keys&, Site&)> prepare) {
        detail::ComponentType type{.help = std::move(help)};
        Keys defaults{};
        describe(type.keys, defaults);
        type.read = [describe = std::move(describe), prepare = std::move(prepare)](const Json& object) {
            Keys keys{};
            Fields fields(object);
            describe(fields, keys);
            return detail::Preparation([keys, prepare](Site& site) { return prepare(keys, site); });
        };
        types_.insert_or_assign(std::move(name), std::move(type));
    }

private:
    friend const detail::TypesByName& detail::by_name(const ComponentTypes& types);

    detail::TypesByName types_;
};

inline const detail::TypesByName& detail::by_name(const ComponentTypes& types) {
    return types.types_;
}

/// amble's own components.
[[nodiscard]] ComponentTypes built_in_components();

/// The JSON Schema of level files with these components, for editors.
[[nodiscard]] std::string level_schema(const ComponentTypes& types);
} // namespace amble
