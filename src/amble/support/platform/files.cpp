#include "amble/support/platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace fs = std::filesystem;
namespace {
std::string last_system_error() {
    return std::generic_category().message(errno);
}

Error cannot_write(const fs::path& path) {
    return {path, "cannot write it: " + last_system_error()};
}
} // namespace

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) throw Error(path, "no such file");
    if (error) throw Error(path, "cannot read it: " + error.message());
    if (fs::is_directory(status)) throw Error(path, "is a folder, not a file");
    if (!fs::is_regular_file(status)) throw Error(path, "is not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw Error(path, "cannot read it: " + error.message());
    if (size > most_bytes) throw Error(path, fmt::format("has {} bytes, over the limit of {}", size, most_bytes));

    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> file(open_file(path, OpenMode::read));
    if (!file) throw Error(path, "cannot read it: " + last_system_error());
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw Error(path, "cannot read it: " + last_system_error());
    return bytes;
}

std::optional<fs::path> find_path(const fs::path& folder, std::string_view typed) {
    return PathFinder().find(folder, typed);
}

std::optional<fs::path> PathFinder::entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    // By its real path, since there is no end to the ways of spelling one folder.
    const auto [known, added] = listings_.try_emplace(real_path(folder.empty() ? "." : folder));
    Listing& listing = known->second;
    if (added)
        for (fs::directory_iterator entry(known->first, error), end; entry != end; entry.increment(error))
            listing.emplace(lower_case(entry->path().filename().string()), entry->path().filename());
    const auto [first, last] = listing.equal_range(lower_case(name.string()));
    if (first == last) return std::nullopt;
    if (std::next(first) != last) throw Error(folder / name, "several files have this name in another letter case");
    return folder / first->second;
}

std::optional<fs::path> PathFinder::find(const fs::path& folder, std::string_view typed) {
    std::error_code error;
    if (typed.empty() || typed.find('\0') != std::string_view::npos) return std::nullopt;
    if (fs::exists(folder / typed, error)) return folder / typed;

    std::string slashed(typed);
    std::ranges::replace(slashed, '\\', '/');
    std::optional<fs::path> found = folder;
    for (const fs::path& part : fs::path(slashed)) {
        found = entry_in_any_case(*found, part);
        if (!found) break;
    }
    return found;
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    if (fs::is_directory(path_, error)) throw Error(path_, "is a folder, not a file");
    if (is_device(path_)) {
        file_ = open_file(path_, OpenMode::write);
    } else {
        target_ = real_path(path_);
        for (int attempt = 0; file_ == nullptr && (attempt == 0 || errno == EEXIST); ++attempt) {
            temporary_ = target_.parent_path() / fmt::format(".amble-{}-{}.tmp", process_id(), attempt);
            file_ = open_file(temporary_, OpenMode::create);
        }
    }
    if (file_ == nullptr) fail();
}

AtomicFile::~AtomicFile() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void AtomicFile::close() {
    if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
}

void AtomicFile::commit() {
    close();
    if (temporary_.empty()) return;
    if (const std::error_code error = replace_file(temporary_, target_))
        throw Error(path_, "cannot write it: " + error.message());
    temporary_.clear();
}

void AtomicFile::fail() const {
    throw cannot_write(path_);
}

AppendedFile::AppendedFile(fs::path path) : path_(std::move(path)), file_(open_file(path_, OpenMode::append)) {
    if (file_ == nullptr) throw cannot_write(path_);
}

AppendedFile::~AppendedFile() {
    if (file_ != nullptr) std::fclose(file_);
}

void AppendedFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size() || std::fflush(file_) != 0)
        throw cannot_write(path_);
}

void AppendedFile::close() {
    if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) throw cannot_write(path_);
}

void write_file(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}
} // namespace amble
