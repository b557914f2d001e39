#pragma once
#include "amble/replay/format/walk.hpp"

namespace amble::detail {
/// A path to be followed, with a point for each tick. Its timing and its Commands only guide the steering.
struct Track {
    struct TrackPoint {
        DVec3 feet;
        std::uint32_t source;        ///< The line of the CSV file, or the tick of the recording.
        bool after_teleport = false; ///< Whether nothing joins it to the point before.
        bool crouched = false;
    };

    std::vector<TrackPoint> points;
    /// Of a recording: `commands[i]` led from point i to the next. The World then has to do the teleporting itself.
    std::vector<Command> commands;
    BodyPoint body_point = BodyPoint::feet; ///< The points are where the feet would be if the body stood upright.
    std::string file;                       ///< Empty for a recording.

    [[nodiscard]] bool recorded() const { return !commands.empty(); }
    /// Whether a point follows that one, with no teleport between them.
    [[nodiscard]] bool goes_on(std::size_t i) const { return i + 1 < points.size() && !points[i + 1].after_teleport; }
    /// The point that many ticks on, or else the last before a teleport or the end.
    [[nodiscard]] const DVec3& ahead(std::size_t i, std::size_t ticks) const;
    /// Metres from the path on either side of that point.
    [[nodiscard]] double gap(std::size_t i, const DVec3& feet) const;
    /// Whether its last moments are at one height, so that they cannot be part of a jump or a fall.
    [[nodiscard]] bool ends_level() const;
};

/// How far that point of the player's body is above its feet, when the body is `height` tall.
[[nodiscard]] double height_of(BodyPoint point, const Settings& settings, double height);

/// Whether a move is too sudden to have been travelled. Each argument is a velocity, and `least` is a speed that anyone
/// may reach at once. A launch is no teleport, since the next move is as fast; nor is the end of a fall.
[[nodiscard]] bool is_sudden(const DVec3& before, const DVec3& move, const DVec3& after, double least);
} // namespace amble::detail
