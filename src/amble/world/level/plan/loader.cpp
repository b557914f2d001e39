#include "amble/world/level/plan/loader.hpp"

#include <algorithm>

#include "amble/model/placeholder.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/plan/files.hpp"

namespace amble::planning {
namespace fs = std::filesystem;

void Units::set_in(Plan& plan) const {
    plan.settings.push_back({Setting::scale, scale});
    plan.settings.push_back({Setting::up, up == UpAxis::z ? 1.0 : 0.0});
}

Loader::Loader(const fs::path& top, const LevelOptions& level_options, const ModelLoader& read_model)
    : options(level_options), types(options.components != nullptr ? *options.components : built_in_components()),
      estimate(top), top_(top), read_model_(read_model) {}

Plan Loader::plan_top() {
    add_source(top_);
    open_.insert(real_path(top_));
    try {
        check_estimate();
    } catch (const Error& error) {
        throw Error(top_, error.what());
    }
    if (is_level_file(top_)) return plan_level_file(*this, top_, {}, options);
    const Units units{options.scale.value_or(1), options.up.value_or(UpAxis::y)};
    Plan made = read(top_, units);
    units.set_in(made);
    return made;
}

const Plan& Loader::plan(const fs::path& file, Units units) {
    const fs::path identity = real_path(file);
    if (const auto known = plans_.find({identity, units}); known != plans_.end()) return known->second;
    if (open_.size() == deepest_files)
        throw Error(file, "files name one another deeper than the limit of " + std::to_string(deepest_files));
    if (!open_.insert(identity).second) throw Error(file, "is part of itself: the files form a cycle");
    try {
        Plan made = read(file, units);
        open_.erase(identity);
        return plans_[{identity, units}] = std::move(made);
    } catch (...) {
        open_.erase(identity);
        throw;
    }
}

void Loader::check_estimate() {
    try {
        estimate.check();
    } catch (const Error&) {
        // A change to any of them may fix the level.
        for (const fs::path& file : estimate.files()) add_source(file);
        throw;
    }
}

Plan Loader::read(const fs::path& file, Units units) {
    if (is_level_file(file)) return plan_level_file(*this, file, units, {});
    const ImportOptions wanted{
        .scale = units.scale, .up = units.up, .images = options.images, .progress = options.progress};
    Plan made = plan_model(*this, file, import(file, wanted), units);
    estimate.add_model(file, made);
    check_estimate();
    return made;
}

std::shared_ptr<const Model> Loader::import(const fs::path& file, const ImportOptions& wanted) {
    std::shared_ptr<const Model> model;
    try {
        model = read_model_(file, wanted);
    } catch (const LoadError& error) {
        for (const fs::path& source : *error.sources) add_source(source);
        throw;
    }
    for (const fs::path& source : model->sources) add_source(source);
    for (const std::string& warning : model->warnings) warn(file, warning);
    if (imported_.insert(real_path(file)).second) {
        notes.images_loaded += model->images_loaded;
        notes.missing_textures.insert(notes.missing_textures.end(), model->missing_textures.begin(),
                                      model->missing_textures.end());
    }
    return model;
}

std::optional<fs::path> Loader::find_file(const Source& source, const std::string& name) {
    const fs::path folder = source.file->parent_path();
    std::optional<fs::path> found = paths_.find(folder, name);
    std::string slashed = name;
    std::ranges::replace(slashed, '\\', '/');
    add_source(found.value_or(folder / slashed));
    return found;
}

std::shared_ptr<const Image> Loader::image(const Source& source, const std::string& name) {
    if (!options.images) return nullptr;
    const std::optional<fs::path> file = find_file(source, name);
    std::shared_ptr<const Image>& known = images_[real_path(file.value_or(source.file->parent_path() / name))];
    if (known) return known;
    if (file) {
        known = import(*file, {.lone_image = true})->lone_image;
    } else {
        notes.missing_textures.push_back(name);
        warn(*source.file, "texture '" + printable(name) + "' was not found");
    }
    if (!known) known = placeholder_image();
    return known;
}

void Loader::warn(const fs::path& file, const std::string& warning) {
    std::string told = file == top_ ? warning : printable(file.filename().string()) + ": " + warning;
    if (warned_.insert(told).second) notes.warnings.push_back(std::move(told));
}

void Loader::add_source(const fs::path& file) {
    if (!spellings_.insert(file).second) return;
    (sources_.insert(file.lexically_normal()).second ? notes.sources : notes.other_spellings).push_back(file);
}
} // namespace amble::planning
