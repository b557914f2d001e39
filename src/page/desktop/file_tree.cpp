#include "page/desktop/file_tree.hpp"

#include <algorithm>
#include <map>

#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"

namespace amble::page {
namespace fs = std::filesystem;
namespace {
/// The steps that lead from `folder` to `path`, if `path` was made by appending them to it.
std::optional<fs::path> steps_from(const fs::path& folder, const fs::path& path) {
    auto [unmatched, step] = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end());
    if (unmatched != folder.end() || path.is_absolute() != folder.is_absolute()) return std::nullopt;
    fs::path steps;
    for (; step != path.end(); ++step) steps /= *step;
    return steps;
}

std::ptrdiff_t levels_climbed(const fs::path& steps) {
    const fs::path normal = steps.lexically_normal();
    return std::count(normal.begin(), normal.end(), "..");
}
} // namespace

FileTree::FileTree(std::string name, const fs::path& top)
    : name_(std::move(name)), top_(top.is_absolute() ? top.parent_path() / "." / top.filename() : top) {}

void FileTree::add(const fs::path& path, std::string bytes) {
    files_.emplace_back(path, std::move(bytes));
}

std::string FileTree::move_into(Bundle& bundle, std::vector<std::string>& warnings) && {
    std::ptrdiff_t depth = 0;
    for (const auto& [path, bytes] : files_)
        depth = std::max(depth, levels_climbed(steps_from(top_.parent_path(), path).value_or("")));
    // A name may climb out of the folder and back into it, so the folders that it leaves keep their names.
    const fs::path folder = real_path(fs::absolute(top_).parent_path()).relative_path();
    const std::vector<fs::path> folders(folder.begin(), folder.end());
    fs::path base = name_;
    for (; depth > 0; --depth) base /= depth > std::ssize(folders) ? "_" : folders[folders.size() - depth];

    std::map<std::string, std::string> placed;
    for (auto& [path, bytes] : files_) {
        const std::optional<fs::path> steps = steps_from(top_.parent_path(), path);
        if (!steps && path.has_root_name())
            throw Error(path,
                        "is named by its drive, which means nothing in a page; give its path from the level file");
        if (!steps) warnings.push_back(path.string() + " is named by its full path, which the page will show");
        // An absolute name must find the file at that very path. A folder that ".." leaves must be there too.
        fs::path place = steps ? base : "";
        for (const fs::path& step : steps.value_or(path.relative_path())) {
            if (step == "..") placed.try_emplace((place / "").generic_string());
            place = step == ".." ? place.parent_path() : step == "." ? place : place / step;
        }
        const auto [known, is_new] = placed.try_emplace(place.generic_string(), std::move(bytes));
        // NOLINTNEXTLINE(bugprone-use-after-move): try_emplace moves only if it inserts.
        if (!is_new && known->second != bytes)
            throw Error(path, "has \"..\" after a link to a folder, which a page cannot follow; give its plain path");
    }
    placed.erase("");
    for (auto& [path, bytes] : placed) bundle.files.push_back({path, std::move(bytes)});
    return (base / top_.filename()).generic_string();
}
} // namespace amble::page
