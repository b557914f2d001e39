#pragma once
#include <filesystem>
#include <memory>

#include "amble/replay/command_writer.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
namespace detail {
class Journal;
}

/// Writes play to a walk file as it goes, twice a second, so that a crash loses no more than that.
/// Every failure is an Error that names the file; what was written before it still replays.
class Recorder {
public:
    /// Begins where `sandbox` is now, and replaces it with one built from what the file says. Play and replay thus
    /// start from the same bits, even mid-play. A file with anything in it is refused, unless `overwrite` is set.
    Recorder(std::filesystem::path path, std::unique_ptr<Sandbox>& sandbox, bool overwrite = false);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Finishes, if that was not done, and keeps quiet about a failure. The Sandbox must still be there.
    ~Recorder();

    /// Call after each Sandbox::step(), with its Command.
    void record(const Command& command);
    void finish();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] Tick ticks() const { return ticks_; }

private:
    void append(const std::string& text);

    std::filesystem::path path_;
    std::unique_ptr<detail::Journal> journal_;
    CommandWriter commands_;
    Tick ticks_ = 0;
    int file_ = -1;
};
} // namespace amble
