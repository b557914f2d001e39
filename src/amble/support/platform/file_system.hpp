#pragma once
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>

// The operations on files that the standard library lacks, or gets wrong on some system. files.hpp builds on them.
namespace amble {
enum class OpenMode {
    read,
    write,
    append,
    create, ///< Like `write`, but fails with EEXIST if the file is there.
};

/// Opens a file for bytes, such that no child process inherits it. On failure, returns null and sets errno.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& path, OpenMode mode);

/// Renames `from` to `to` in one step, replacing any file of that name.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether it names a pipe or a device, such as /dev/stdout or NUL.
[[nodiscard]] bool is_device(const std::filesystem::path& path);

/// The path with its links followed, as far as it exists. It is returned unchanged if the system cannot tell.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

/// When a file was last written, as finely as the system records it, and its size. All missing files have one stamp.
struct FileStamp {
    std::int64_t written = 0;
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
};
[[nodiscard]] FileStamp stamp_of(const std::filesystem::path& path);

/// Keeps the names of two programs' temporary files apart.
[[nodiscard]] unsigned process_id();
} // namespace amble
