#pragma once
#include <set>

#include "amble/support/platform/files.hpp"
#include "amble/world/level/level.hpp"
#include "amble/world/level/plan/keys.hpp"
#include "amble/world/level/plan/plan.hpp"
#include "amble/world/level/plan/size_estimate.hpp"

namespace amble::planning {
/// The scale and up axis with which a file's models are imported.
struct Units {
    double scale = 1;
    UpAxis up = UpAxis::y;

    /// Makes them the plan's settings, over those of the files that it names.
    void set_in(Plan& plan) const;

    auto operator<=>(const Units&) const = default;
};

/// One loading of a level: it reads each file once, and collects the warnings and other notes.
class Loader {
public:
    Loader(const std::filesystem::path& top, const LevelOptions& options, const ModelLoader& read_model);

    /// The plan of the top file, with the options' scale and up axis as settings.
    [[nodiscard]] Plan plan_top();
    /// The plan of a model or level file that another names. Throws an Error if that leads back to itself.
    [[nodiscard]] const Plan& plan(const std::filesystem::path& file, Units units);

    [[nodiscard]] std::optional<std::filesystem::path> find_file(const Source& source, const std::string& name);
    [[nodiscard]] std::shared_ptr<const Image> image(const Source& source, const std::string& name);
    /// Says which file it is about, unless that is the top one.
    void warn(const std::filesystem::path& file, const std::string& warning);
    void add_source(const std::filesystem::path& file);

    const LevelOptions& options;
    const ComponentTypes types;
    const KnownKeys keys{types};
    LevelNotes notes;
    SizeEstimate estimate;

private:
    /// SizeEstimate::check(), with every file that it counted as a source if it fails.
    void check_estimate();
    Plan read(const std::filesystem::path& file, Units units);
    std::shared_ptr<const Model> import(const std::filesystem::path& file, const ImportOptions& wanted);

    std::filesystem::path top_;
    const ModelLoader& read_model_;
    PathFinder paths_;
    std::map<std::pair<std::filesystem::path, Units>, Plan> plans_;
    std::map<std::filesystem::path, std::shared_ptr<const Image>> images_;
    std::set<std::filesystem::path> open_; ///< The files whose plans are being made.
    std::set<std::filesystem::path> imported_;
    std::set<std::filesystem::path> sources_;
    std::set<std::filesystem::path> spellings_;
    std::set<std::string> warned_;
};

/// Where keys are being read.
struct Reading {
    Loader& loader;
    Plan& plan;
    std::shared_ptr<const std::filesystem::path> file;
    Units units;
    bool in_model = false;  ///< Whether the keys are a model's extras, which have no lines.
    std::size_t copies = 1; ///< How often the level will hold what these keys make, at least.

    [[nodiscard]] Source source(const Json& value) const { return {file, in_model ? 0 : value.line()}; }
};

/// Reads a level file. Its own `scale` multiplies that of `units`, and its `up` replaces theirs; `options` beat both.
[[nodiscard]] Plan plan_level_file(Loader& loader, const std::filesystem::path& file, Units units,
                                   const LevelOptions& options);

/// A model's nodes, with what their names and extras ask for.
[[nodiscard]] Plan plan_model(Loader& loader, const std::filesystem::path& file,
                              const std::shared_ptr<const Model>& imported, Units units);

/// Sets what the JSON object `keys` says on the plan's object `index`. Mistakes are JsonErrors.
void apply_object_keys(const Reading& reading, std::size_t index, const Json& keys);

/// Takes the player's settings and spawn from a `player` object.
void apply_player_keys(const Reading& reading, const Json& keys);

/// Applies the extras that are ours to the plan's object `index`, and keeps the rest as its data. Never an error.
void apply_extras(const Reading& reading, std::size_t index, const std::string& extras);

/// Makes each component's Fitting, now that every object's place is final.
void prepare_components(Loader& loader, Plan& plan);
} // namespace amble::planning
