#pragma once
#include "amble/replay/record/recording_writer.hpp"
#include "amble/replay/run/walk_runner.hpp"

namespace amble::detail {
/// Makes a recording of a walk that is being replayed. Comments and typed statements stay as they are and where
/// they are, and what an earlier recording added is replaced.
class Rewriter {
public:
    /// `fresh` is from open_sandbox(), before a WalkRunner has it.
    Rewriter(const Walk& walk, const Sandbox& fresh);

    void begin() { writer_.begin(walk_.comparing.everything); }
    void after_tick(const WalkRunner& runner);

    /// The whole text, for a file at `destination`.
    [[nodiscard]] std::string finish(const std::filesystem::path& destination);

private:
    [[nodiscard]] std::optional<std::string> replacement(LineReader& line, std::size_t number,
                                                         const std::filesystem::path& destination) const;
    [[nodiscard]] std::string missing_header(const std::filesystem::path& destination) const;

    const Walk& walk_;
    const Sandbox& sandbox_;
    RecordingWriter writer_;
    Settings settings_;
    Start start_;
    std::map<std::size_t, std::string> after_line_;
    std::map<std::size_t, std::vector<RouteStretch>> routes_; ///< By line.
    std::map<std::size_t, Tick> durations_; ///< By line, of the statements whose length the path does not show.
};
} // namespace amble::detail
