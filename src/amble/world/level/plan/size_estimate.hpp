#pragma once
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "amble/support/platform/files.hpp"
#include "amble/world/level/plan/plan.hpp"

namespace amble::planning {
/// For counts of copies. It stops far past every limit, and so cannot overflow.
[[nodiscard]] std::size_t capped_product(std::size_t a, std::size_t b);

/// The least that a level will hold. A few small files that name each other many times over can ask for millions of
/// objects, so they are counted before any is made.
class SizeEstimate {
public:
    /// Reads the level files from `top` down, and no model. It passes over mistakes, which planning reports.
    explicit SizeEstimate(const std::filesystem::path& top);
    SizeEstimate(const SizeEstimate&) = delete;
    SizeEstimate& operator=(const SizeEstimate&) = delete;

    /// Throws an Error if what is counted so far is past a limit.
    void check() const { check_size(objects_, triangles_); }
    /// Counts all the copies of a mesh file, now that it has been read.
    void add_model(const std::filesystem::path& file, const Plan& plan);

    /// How often the file is in the level, at least.
    [[nodiscard]] std::size_t copies_of(const std::filesystem::path& file) const;
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

private:
    struct CountedFile {
        std::size_t objects = 0;                                 ///< Its own, without those of the files that it names.
        std::vector<std::pair<CountedFile*, std::size_t>> parts; ///< The files that it names, and how often.
        std::size_t copies = 0;
        bool open = true; ///< While its parts are being visited.
    };

    CountedFile& visit(const std::filesystem::path& file, std::size_t depth, std::vector<CountedFile*>& finished);

    PathFinder paths_;
    std::map<std::filesystem::path, CountedFile> entries_; ///< By identity.
    std::set<std::filesystem::path> models_counted_;
    std::vector<std::filesystem::path> files_;
    std::size_t objects_ = 0;
    std::size_t triangles_ = 0;
};
} // namespace amble::planning
