#include "cli/commands/loading.hpp"

#include <chrono>

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"
#include "cli/import_process/child_import.hpp"

namespace amble::cli {
namespace {
// Without images, all that assimp sees of an OBJ is numbers that we wrote, so it is not worth starting a process.
std::shared_ptr<const Model> import_guarded(const std::filesystem::path& path, const ImportOptions& options) {
    const bool harmless = !options.images && lower_case(path.extension().string()) == ".obj";
    return harmless ? import_model(path, options) : import_in_child(path, options);
}

// One line on the terminal, which appears only if a load takes long and is wiped when it ends.
class ProgressLine {
public:
    explicit ProgressLine(const std::filesystem::path& path) : name_(quote(path.filename().string())) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_) show_status("");
    }

    void show(std::string_view stage, double done) {
        if (Clock::now() < next_) return;
        next_ = Clock::now() + between_lines;
        shown_ = true;
        show_status(fmt::format("{:3.0f}% {}: {}", 100 * done, name_, stage));
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds before_first_line{400}, between_lines{100};

    std::string name_;
    Clock::time_point next_ = Clock::now() + before_first_line;
    bool shown_ = false;
};
} // namespace

std::shared_ptr<const Level> load_level(const std::filesystem::path& path, const LevelOptions& options) {
    ProgressLine line(path);
    LevelOptions shown = options;
    if (on_terminal())
        shown.progress = [&](std::string_view stage, double done) {
            line.show(stage, done);
            if (options.progress) options.progress(stage, done);
        };
    return Level::load(path, shown, import_guarded);
}
} // namespace amble::cli
