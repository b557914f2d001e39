#pragma once
#include <stop_token>

#include "amble/render/light/probe_tracer.hpp"

namespace amble::light {
/// All that bounced light depends on.
struct BakeInput {
    std::shared_ptr<const std::vector<MeshInstance>> meshes;
    Lighting lighting;
    DVec3 eye{0};
};

/// Computes bounced light in passes, each of which adds a bounce and more rays. A pass reads only what the last one
/// wrote, so the result is the same on any number of threads.
class Baker {
public:
    /// Keeps the probes that the change leaves valid.
    void update(const BakeInput& input);
    /// Runs one pass on `jobs` threads (0: one a core). If it is stopped, the Baker is of no more use.
    void refine(unsigned jobs, const std::stop_token& stop = {});

    [[nodiscard]] bool is_settled() const;
    /// Whether the field has changed since this was last true, and every probe has had enough rays to be shown.
    [[nodiscard]] bool take_news();
    /// As it should be shown.
    [[nodiscard]] ProbeField field() const;

private:
    /// How far a probe has got.
    struct ProbeProgress {
        DVec3 lattice_point{0};
        float spacing = 1;
        bool is_fitted = false;
        bool is_settled = false;
        int passes = 0;
        RaySums sums;
        AmbientCube bounced{};
        std::optional<AmbientCube> earlier; ///< Its light before a change, which is shown until the new is ready.

        /// Takes in one pass, and writes what is now known.
        void add(const RaySums& latest, Probe& probe);
    };

    [[nodiscard]] bool update_scene(const BakeInput& input);
    void update_lights();
    void lay_out(std::vector<ProbeGrid> grids);
    /// Starts again the probes whose light a change within `places` may alter; all of them, if those are many.
    void restart_near(std::span<const DBounds> places, bool walls_changed);

    std::shared_ptr<const std::vector<MeshInstance>> source_;
    std::vector<MeshInstance> meshes_; ///< Those of the source that rays hit.
    RayScene scene_;
    Lighting lighting_;
    ProbeField field_;
    std::vector<ProbeProgress> progress_;   ///< One for each probe.
    std::optional<Lighting> next_lighting_; ///< It waits for the round of passes to end.
    bool has_news_ = false;
};
} // namespace amble::light
