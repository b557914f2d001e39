#pragma once
#include "amble/app/levels/session.hpp"
#include "amble/app/route_view.hpp"
#include "amble/app/ui_state.hpp"

namespace amble {
/// Decides what the window shows of a Session: from where, and with which markings.
class Viewer {
public:
    /// For a frame that comes `seconds` after the last.
    [[nodiscard]] Frame frame_for(const Session& session, const UiState& ui, PictureSize size, double seconds);

private:
    void step_behind(View& view, const Character& player, double seconds);
    void add_body(Frame& frame, const Character& player, double blend);

    /// Draws the level's model of the player, and returns whether it has one.
    bool add_avatar(Frame& frame, const Sandbox& sandbox, double blend);

    /// The player's model, in a World of its own so that it is no part of the simulation.
    struct Avatar {
        std::weak_ptr<const Level> level;
        World world;
        bool present = false;
        std::uint64_t tick = 0; ///< The Sandbox's, when this was last stepped.
    };

    std::unique_ptr<Avatar> avatar_;
    CollisionPainter painter_;
    RouteView routes_;
    std::optional<double> shelter_;
    double boom_ = 0; ///< How much of its full length the third-person camera is out, from 0 to 1.
    DVec2 body_size_{0};
    std::shared_ptr<const MeshData> body_;
};

/// The first thing in the middle of the view, other than the player.
[[nodiscard]] std::optional<Aim> aim_of(const Character& player, const View& view);
} // namespace amble
