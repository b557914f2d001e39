#pragma once
#include "amble/app/app.hpp"
#include "amble/app/app_frame.hpp"
#include "amble/app/levels/file_watch.hpp"
#include "amble/app/levels/loading.hpp"
#include "amble/app/notices.hpp"
#include "amble/render/frame.hpp"

namespace amble {
/// Holds the Session that is being played, and replaces it, without ever stalling a frame, when another level is opened
/// or this one's files change. The old Session runs until the new one is ready; then its recording is closed.
class LevelSwitch {
public:
    /// Sends a primitive to the GPU, as Renderer::prepare() does.
    using Prepare = std::function<void(const std::shared_ptr<const MeshData>&, std::size_t primitive, const Frame&)>;
    enum class Update { unchanged, opened, reloaded };
    enum class Advice { all, none }; ///< Whether to show a level's warnings and hints, which only its maker can act on.

    static constexpr double watch_interval = 0.15; ///< Seconds between polls. Detecting a change takes two.

    /// Starts to load the first level.
    LevelSwitch(AppOptions options, Notices& notices, Prepare prepare, Advice advice = Advice::all);

    /// Opens another level, at its own start and with its own scale and up axis; or a walk, to be watched.
    void open(const std::filesystem::path& file);
    /// See AppFrame::change_level() and AppFrame::load().
    void change(LevelChange change);
    void load_saved(const std::filesystem::path& file);
    /// Whether one of those two is under way.
    [[nodiscard]] bool changing() const;
    /// Watches a walk on the level that is open, which is not read again.
    void watch_here(const std::filesystem::path& walk);
    /// Reads the level again, and keeps the player's position.
    void reload();
    /// Reads the level again with that scale or up axis, and finds its start anew.
    void reopen_with(const SettingValue& remedy);
    /// Begins the level again from that place, which becomes its start. The player keeps facing the same way.
    void restart_at(const DVec3& feet);

    /// For the level that is open, until they are dismissed.
    [[nodiscard]] std::span<const LevelHint> hints() const { return hints_; }
    void dismiss_hints() { hints_.clear(); }

    /// Call it every frame, with the time since the last. Throws if the first level cannot be loaded.
    Update update(double seconds);

    /// Null until the first level is ready.
    [[nodiscard]] Session* session() const { return session_.get(); }
    /// Empty when no level is loading.
    [[nodiscard]] std::optional<LoadProgress> progress() const;
    /// Why the last load failed; empty if it did not.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    struct Request {
        std::filesystem::path level;
        SandboxOptions options;
        std::filesystem::path play;
        bool is_reload = false;
        std::shared_ptr<const Level> loaded; ///< If set, it is used and no level is read.
        std::filesystem::path saved_game;    ///< If set, `loaded` is used only if it is the level that this names.
        decltype(LevelChange::carry) carry;
        bool is_from_game = false;
    };

    static std::unique_ptr<Session> load(Request request, const LevelLoader& loader, const Loading::Report& report);
    static std::unique_ptr<Session> resume(const Request& request, const LevelLoader& loader,
                                           const Loading::Report& report);
    [[nodiscard]] SandboxOptions options_for_another_level() const;
    void start(Request request);
    void collect();
    [[nodiscard]] bool prepare_some();
    Update swap_in();
    void report_level();
    void watch_sources(std::span<const std::filesystem::path> also);

    AppOptions options_;
    Notices& notices_;
    Prepare prepare_;
    Advice advice_;
    std::unique_ptr<Session> session_;
    std::string error_;
    std::vector<LevelHint> hints_;
    FileWatch watch_;
    double since_watch_ = 0;

    // A level goes from `wanted_` to `loading_` to `arrived_`.
    std::optional<Request> wanted_;
    Request request_;
    std::optional<Loading> loading_;
    std::unique_ptr<Session> arrived_;
    std::vector<std::pair<std::shared_ptr<const MeshData>, std::size_t>> primitives_;
    Frame scene_;
    std::size_t prepared_ = 0;
};
} // namespace amble
