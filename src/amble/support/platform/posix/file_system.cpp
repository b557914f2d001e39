#include "amble/support/platform/file_system.hpp"

#include <array>

#include <unistd.h>

namespace amble {
namespace fs = std::filesystem;

std::FILE* open_file(const fs::path& path, OpenMode mode) {
    constexpr std::array modes{"rbe", "wbe", "abe", "wbxe"};
    return std::fopen(path.c_str(), modes.at(static_cast<std::size_t>(mode)));
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    const fs::file_status earlier = fs::status(to, error);
    if (!error) fs::permissions(from, earlier.permissions(), error);
    fs::rename(from, to, error);
    return error;
}

bool is_device(const fs::path& path) {
    std::error_code absent;
    return fs::is_other(path, absent);
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real;
}

FileStamp stamp_of(const fs::path& path) {
    std::error_code absent; // For a missing file, both calls return a fixed error value.
    return {static_cast<std::int64_t>(fs::last_write_time(path, absent).time_since_epoch().count()),
            fs::file_size(path, absent)};
}

unsigned process_id() {
    return static_cast<unsigned>(getpid());
}
} // namespace amble
