#include "cli/loading.hpp"

#include "amble/import/import.hpp"

namespace amble::cli {
std::shared_ptr<const Level> load_level(const std::filesystem::path& path, const LevelOptions& options) {
    return Level::load(path, options, import_model);
}
} // namespace amble::cli
