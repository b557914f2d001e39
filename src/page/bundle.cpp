#include "page/bundle.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble::page {
namespace {
std::filesystem::path below(const std::filesystem::path& root, const std::filesystem::path& path) {
    if (path.has_root_path() || std::find(path.begin(), path.end(), "..") != path.end())
        throw Error("the page is damaged: it has a file named " + quote(path.string()));
    return path.empty() ? path : root / path;
}

ModelLoader loader_of(std::vector<BundledModel> models) {
    return [models = std::move(models)](const std::filesystem::path& path, const ImportOptions& options) {
        constexpr std::uintmax_t longest_key = 64;
        const std::string key = read_file(path, longest_key);
        const auto found = std::ranges::find_if(models, [&](const BundledModel& each) {
            return each.key == key && each.scale == options.scale && each.up == options.up &&
                   each.lone_image == options.lone_image;
        });
        if (found == models.end()) throw Error(path, "is not in this page at that scale and up axis");
        return found->model;
    };
}
} // namespace

AppOptions mount(Bundle bundle, const std::filesystem::path& root) {
    for (const BundledFile& file : bundle.files) {
        const std::filesystem::path path = below(root, file.path);
        std::filesystem::create_directories(path.parent_path());
        if (path.has_filename()) write_file(path, file.bytes);
    }
    return {.level = below(root, bundle.level),
            .load_level = level_loader(loader_of(std::move(bundle.models))),
            .sandbox = {.settings = std::move(bundle.settings),
                        .spawn = bundle.spawn,
                        .model_defaults = Defaults::format_2},
            .play = below(root, bundle.play),
            .audit = below(root, bundle.audit),
            .quality = bundle.quality};
}
} // namespace amble::page
