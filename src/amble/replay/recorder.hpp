#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>

#include "amble/world/sandbox.hpp"

namespace amble {
/// Writes play to a walk file as it goes, twice a second, so that a crash loses no more than that.
/// A failure to write is an Error that names the file, and ends the recording; what was written before still replays.
class Recorder {
public:
    /// Begins where `sandbox` is now, and replaces it with one built from what the file says, so that play and replay
    /// start from the same bits even mid-play. Handles and references into the old one do not carry over.
    /// A file with anything in it is refused, unless `overwrite` is set. If it throws, `sandbox` is left as it was.
    Recorder(std::filesystem::path path, std::unique_ptr<Sandbox>& sandbox, bool overwrite = false);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Finishes, if that was not done, and keeps quiet about a failure. The Sandbox must be there until it has ended.
    ~Recorder();

    /// Call after each Sandbox::step(), with its Command. Once the recording has ended, it does nothing.
    void record(const Command& command);
    /// Ends the recording and closes the file.
    void finish();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// How many have been recorded.
    [[nodiscard]] std::int64_t ticks() const { return ticks_; }

private:
    struct Writing;

    void flush();

    std::filesystem::path path_;
    std::int64_t ticks_ = 0;
    std::unique_ptr<Writing> writing_; ///< Null once it has ended.
};
} // namespace amble
