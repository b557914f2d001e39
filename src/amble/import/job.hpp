#pragma once
#include <set>

#include "amble/model/limits.hpp"
#include "amble/model/model.hpp"
#include "amble/support/platform/files.hpp"

namespace amble::importing {
/// As many as the most triangles have if they share none.
constexpr std::size_t most_vertices = 3 * limits::triangles;

/// One import: its file and options, the files that it touches, and what it has to tell the user.
class ImportJob {
public:
    static constexpr std::string_view assimp_stage = "parsing"; ///< What progress says while assimp is at work.

    // Shares of the whole, for progress.
    static constexpr double mending_done = 0.2;
    static constexpr double assimp_done = 0.6;
    static constexpr double geometry_done = 0.7;

    ImportJob(std::filesystem::path path, const ImportOptions& wanted) : file(std::move(path)), options(wanted) {}

    /// The bytes of the model or of a file that it needs. Throws an Error if it is empty or a Git LFS pointer.
    [[nodiscard]] std::string read(const std::filesystem::path& path);

    /// Finds a file that was named on another machine: with either slash, in any letter case, beside `folder` or the
    /// model, and with leading folders dropped one by one. Found or not, it becomes one of the model's sources.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name, const std::filesystem::path& folder);

    /// Adds a warning, unless it is already there.
    void warn(const std::string& warning);
    void report(std::string_view stage, double done) const;
    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails if there are more than `most` of `what`, a plural.
    void check_limit(std::uintmax_t count, std::uintmax_t most, std::string_view what) const;

    /// Runs `work` and returns whether it succeeded. If it throws an Error, the first such message is kept in `fault`.
    bool keep_fault(std::string& fault, const std::function<void()>& work) const;
    /// Adds to a running total, and fails as check_limit() does.
    void count(std::size_t& total, std::size_t more, std::size_t most, std::string_view what) const;

    const std::filesystem::path file;
    const ImportOptions& options;
    Model model; ///< Collects the warnings, the sources and the tally of images.

private:
    void add_source(const std::filesystem::path& path);

    PathFinder paths_;
    std::set<std::string> warned_;
    std::set<std::filesystem::path> sources_;
};

/// Why `bytes` cannot be the file that they stand for (there are none, or they are a Git LFS pointer), or empty.
[[nodiscard]] std::string stand_in_fault(std::string_view bytes);

// Warnings that read the same whatever the format.
void warn_of_loose_lines(ImportJob& job);
void warn_of_absent_joints(ImportJob& job);
} // namespace amble::importing
