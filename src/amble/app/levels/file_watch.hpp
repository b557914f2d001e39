#pragma once
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace amble {
/// Notices when files are changed, replaced, made or removed. It compares their times and sizes, which also works on
/// network drives and with editors that save by renaming.
class FileWatch {
public:
    /// Replaces the list. A file that was already on it keeps its state, so an unreported change is not lost.
    void watch(std::span<const std::filesystem::path> files);

    /// True once for each change, when the files have stopped changing: an export takes a while, and writes many files.
    [[nodiscard]] bool poll();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };
    struct Watched {
        std::filesystem::path path;
        Stamp told;
        Stamp seen;
    };

    static Stamp stamp_of(const std::filesystem::path& path);

    std::vector<Watched> files_;
};
} // namespace amble
