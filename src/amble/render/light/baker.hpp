#pragma once
#include <chrono>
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
    /// `stored` is traced() from an earlier bake of this level, or null. Its probes keep their light, and only their
    /// distances to walls are traced again.
    explicit Baker(std::shared_ptr<const ProbeField> stored = nullptr) : stored_(std::move(stored)) {}

    /// Keeps the probes that the change leaves valid.
    void update(const BakeInput& input);
    /// Runs one pass, or the rest of one, on `jobs` threads (0: one a core). If it is stopped, the Baker is of no more
    /// use.
    void refine(unsigned jobs, const std::stop_token& stop = {});
    /// Runs a pass on this thread, but leaves it unfinished if it takes longer than that.
    void refine_for(std::chrono::duration<double> allowed);
    /// Makes the stored probes of the first layout ready to be shown. Returns false if there is no such work left.
    bool fit_stored_probes();

    [[nodiscard]] bool is_mid_pass() const { return pass_.has_value(); }
    [[nodiscard]] bool is_settled() const;
    /// Whether the field has changed since this was last true, and every probe has had enough rays to be shown.
    /// With stored light it does not wait for the others, which field() leaves out.
    [[nodiscard]] bool take_news();
    /// As it should be shown.
    [[nodiscard]] ProbeField field() const;
    /// As the rays left it, not yet smoothed.
    [[nodiscard]] const ProbeField& traced() const { return field_; }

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
        [[nodiscard]] bool can_be_shown() const;
    };

    /// The steps of one pass: it fits each of `unfitted` to its walls, and then traces each of `due`.
    struct RunningPass {
        std::vector<std::size_t> unfitted;
        std::vector<std::size_t> due;
        std::vector<RaySums> traced;
        std::size_t steps_done = 0;

        [[nodiscard]] std::size_t steps() const { return unfitted.size() + due.size(); }
    };

    void begin_pass();
    void run_step(std::size_t step);
    void end_pass();
    void fit(std::size_t probe);
    /// Null if there is none, or if the level has since changed near it.
    [[nodiscard]] const Probe* stored_probe(const ProbeGrid& grid, const glm::ivec3& cell) const;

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
    std::optional<RunningPass> pass_;
    bool has_news_ = false;

    std::shared_ptr<const ProbeField> stored_;
    std::vector<DBounds> outdated_; ///< Where the stored light no longer holds.
    bool has_fitted_stored_ = false;
};
} // namespace amble::light
