#pragma once
#include "amble/world/level/plan/plan.hpp"

// The keys of a level file, other than those inside components. Each describe() serves as Fields explains.
namespace amble::planning {
/// The newest version of the format.
constexpr int level_file_version = 2;

struct FileKeys {
    int version = 1;
    double scale = 1;
    std::optional<UpAxis> up;
    const Json* player = nullptr;
    const Json* objects = nullptr;

    void describe(Fields& fields);
};

struct PlayerKeys {
    std::vector<const Json*> settings; ///< Those that are given.
    std::optional<DVec3> spawn;
    double yaw = 0;
    const Json* model = nullptr;
    double model_yaw = 0;

    void describe(Fields& fields);
};

struct ModelKeys {
    std::string file;
    double scale = 1;
    std::optional<UpAxis> up;

    void describe(Fields& fields);
};

/// What an object's keys ask for, beyond what they set on it.
struct ObjectKeys {
    const Json* model = nullptr;
    const Json* material_collision = nullptr;
    const Json* overrides = nullptr;
    const Json* children = nullptr;
    const Json* data = nullptr;

    void describe(Fields& fields, PlannedObject& object);
};

/// All of them described, to check keys against and to make the schema of.
struct KnownKeys {
    explicit KnownKeys(const ComponentTypes& types);

    Fields file;
    Fields player;
    Fields model;
    Fields object; ///< With the components.
};
} // namespace amble::planning
