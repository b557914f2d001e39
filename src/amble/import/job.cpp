#include "amble/import/job.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/model/limits.hpp"
#include "amble/support/error.hpp"
#include "amble/support/json.hpp"

namespace amble::importing {
namespace fs = std::filesystem;
namespace {
constexpr std::size_t longest_path = 4096; // Bytes, as on Linux.

std::optional<fs::path> find_with_folders_dropped(PathFinder& paths, std::string_view name, const fs::path& folder,
                                                  const fs::path& home) {
    while (true) {
        if (auto found = paths.find(folder, name)) return found;
        if (auto found = home == folder ? std::nullopt : paths.find(home, name)) return found;
        const std::size_t slash = name.find('/');
        if (slash == std::string_view::npos) break;
        name.remove_prefix(slash + 1);
    }
    // Model sites pack the images of any format into a folder of this name, beside the model or beside its folder.
    if (auto found = paths.find(home, "textures/" + std::string(name))) return found;
    return paths.find(home, "../textures/" + std::string(name));
}
} // namespace

std::string stand_in_fault(std::string_view bytes) {
    if (bytes.empty()) return "is empty";
    if (bytes.starts_with("version https://git-lfs"))
        return "is a Git LFS pointer, not the file itself; run 'git lfs pull'";
    return "";
}

std::string ImportJob::read(const fs::path& path) {
    add_source(path);
    std::string bytes = read_file(path, limits::file_bytes);
    if (const std::string fault = stand_in_fault(bytes); !fault.empty()) throw Error(path, fault);
    return bytes;
}

std::optional<fs::path> ImportJob::find(std::string_view name, const fs::path& folder) {
    if (name.empty() || name.size() > longest_path) return std::nullopt;
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    std::optional<fs::path> found;
    try {
        found = find_with_folders_dropped(paths_, slashed, folder, file.parent_path());
    } catch (const Error& ambiguous) {
        warn(ambiguous.what());
    }
    add_source(found.value_or(folder / slashed));
    if (!found) add_source(folder / fs::path(slashed).filename());
    return found;
}

void ImportJob::add_source(const fs::path& path) {
    if (sources_.insert(path).second) model.sources.push_back(path);
}

void ImportJob::warn(const std::string& warning) {
    if (warned_.insert(warning).second) model.warnings.push_back(warning);
}

void ImportJob::report(std::string_view stage, double done) const {
    if (options.progress) options.progress(stage, done);
}

void ImportJob::fail(const std::string& cause) const {
    throw Error(file, cause);
}

void ImportJob::check_limit(std::uintmax_t count, std::uintmax_t most, std::string_view what) const {
    if (count > most) fail(fmt::format("has more {} than the limit of {}", what, most));
}

bool ImportJob::keep_fault(std::string& fault, const std::function<void()>& work) const {
    try {
        work();
        return true;
    } catch (const JsonError& error) {
        if (fault.empty()) fault = Error(file, error.line, error.what()).what();
    } catch (const Error& error) {
        if (fault.empty()) fault = error.what();
    }
    return false;
}

void ImportJob::count(std::size_t& total, std::size_t more, std::size_t most, std::string_view what) const {
    check_limit(more, most, what);
    check_limit(total += more, most, what);
}

void warn_of_loose_lines(ImportJob& job) {
    job.warn("loose lines and points were left out; only faces are used");
}

void warn_of_absent_joints(ImportJob& job) {
    job.warn("a skin was left out, as its joints are not in the scene");
}
} // namespace amble::importing
