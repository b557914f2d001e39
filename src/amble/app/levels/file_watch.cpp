#include "amble/app/levels/file_watch.hpp"

#include <algorithm>

namespace amble {
void FileWatch::watch(std::span<const std::filesystem::path> files) {
    std::vector<Watched> watched;
    for (const std::filesystem::path& path : files) {
        const auto known = std::ranges::find(files_, path, &Watched::path);
        const FileStamp stamp = stamp_of(path);
        watched.push_back(known != files_.end() ? *known : Watched{path, stamp, stamp});
    }
    files_ = std::move(watched);
}

bool FileWatch::poll() {
    bool settled = true;
    bool changed = false;
    for (Watched& file : files_) {
        const FileStamp stamp = stamp_of(file.path);
        settled = settled && stamp == file.seen;
        changed = changed || stamp != file.told;
        file.seen = stamp;
    }
    if (!settled || !changed) return false;
    for (Watched& file : files_) file.told = file.seen;
    return true;
}
} // namespace amble
