#pragma once
#include "amble/audit/findings/candidate.hpp"
#include "amble/replay/format/command_writer.hpp"

namespace amble::findings {
/// Plays routes in a fresh Sandbox of the audited level, and writes down its Commands as walk text.
class Actor {
public:
    /// It first waits `delay` seconds.
    Actor(const AuditedLevel& audited, double delay);

    /// `is_over` ends the play early. Returns false if the player was put off the way.
    bool follow(std::vector<Leg> legs, const std::function<bool(const Character&)>& is_over);
    /// A door that has let the player in may take a while to shut.
    void wait_for_doors();

    [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
    [[nodiscard]] std::string take_text() { return writer_.take_text(); }
    [[nodiscard]] std::vector<DVec3> take_path() { return std::move(path_); }

private:
    void note(const Command& command);
    void wait(int ticks);

    Sandbox sandbox_;
    const AuditedLevel& audited_;
    std::optional<WorldLevel> level_;
    CommandWriter writer_;
    std::vector<DVec3> path_;
    bool has_pushed_ = false; ///< A loose body, such as a door on a spring.
};

/// The options of the audited Sandbox, with its spawn made explicit.
[[nodiscard]] SandboxOptions options_for(const AuditedLevel& audited);
/// From the spawn to the end of `last`, as short as `check` allows.
[[nodiscard]] std::vector<Leg> short_route(const AuditedLevel& audited, const Attempt& last, const RouteCheck& check);
/// The seconds to wait before each try of a route.
[[nodiscard]] std::span<const double> delays_for(const AuditedLevel& audited);
} // namespace amble::findings
