#pragma once
#include <filesystem>
#include <span>
#include <vector>

#include "amble/support/platform/file_system.hpp"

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
    struct Watched {
        std::filesystem::path path;
        FileStamp told;
        FileStamp seen;
    };

    std::vector<Watched> files_;
};
} // namespace amble
