#pragma once
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace amble {
/// The bytes of a regular file. Throws an Error that names it if it is absent, unreadable, not a regular file
/// (a folder, a pipe, a device) or longer than `most_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uintmax_t most_bytes);

/// What `typed` names, relative to `folder`, when it may have Windows separators and another letter case than the disk.
/// An exact match wins. Throws an Error if two entries differ only in case and neither is exact.
[[nodiscard]] std::optional<std::filesystem::path> find_path(const std::filesystem::path& folder,
                                                             std::string_view typed);

/// find_path() for many names. It lists each folder only once, so keep it no longer than one load.
class PathFinder {
public:
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                                            std::string_view typed);

private:
    /// A folder's entries, by their names in lower case.
    using Listing = std::multimap<std::string, std::filesystem::path>;

    std::optional<std::filesystem::path> entry_in_any_case(const std::filesystem::path& folder,
                                                           const std::filesystem::path& name);

    std::map<std::filesystem::path, Listing> listings_;
};

/// A file that appears whole or not at all: commit() renames a temporary file in the same folder.
/// A pipe or a device, such as /dev/stdout, is written directly. Every failure is an Error that names the file.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Without a commit(), leaves what was there before.
    ~AtomicFile();

    void write(std::string_view bytes);
    /// Ends the writing. Files that belong together are all closed before any is committed.
    void close();
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::filesystem::path target_; ///< `path_` with links followed, so that the rename keeps them.
    std::filesystem::path temporary_;
    std::FILE* file_ = nullptr;
};

/// An existing file that text is added to. Each write reaches the system at once, so a crash loses none of it.
/// Every failure is an Error that names the file.
class AppendedFile {
public:
    explicit AppendedFile(std::filesystem::path path);
    AppendedFile(const AppendedFile&) = delete;
    AppendedFile& operator=(const AppendedFile&) = delete;
    ~AppendedFile();

    void write(std::string_view bytes);
    void close();

private:
    std::filesystem::path path_;
    std::FILE* file_;
};

/// Writes `bytes` through an AtomicFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);
} // namespace amble
