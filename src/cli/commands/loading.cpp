#include "cli/commands/loading.hpp"

#include "amble/import/import.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"
#include "cli/commands/progress_line.hpp"
#include "cli/import_process/child_import.hpp"

namespace amble::cli {
// Without images, all that assimp sees of an OBJ is numbers that we wrote, so it is not worth starting a process.
std::shared_ptr<const Model> import_guarded(const std::filesystem::path& path, const ImportOptions& options) {
    const bool harmless = !options.images && lower_case(path.extension().string()) == ".obj";
    return harmless ? import_model(path, options) : import_in_child(path, options);
}

std::shared_ptr<const Level> load_level(const std::filesystem::path& path, const LevelOptions& options) {
    ProgressLine line(path);
    LevelOptions shown = options;
    if (on_terminal())
        shown.progress = [&](std::string_view stage, double done) {
            line.show(stage, done);
            if (options.progress) options.progress(stage, done);
        };
    return Level::load(path, shown, import_guarded);
}
} // namespace amble::cli
