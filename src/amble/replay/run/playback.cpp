#include "amble/replay/run/playback.hpp"

#include <algorithm>

namespace amble {
namespace {
constexpr std::size_t most_bookmarks = 128; // Past that, every other one goes: memory stays bounded on a long walk.
}

Playback::Playback(Walk walk, std::shared_ptr<const Level> level, const SandboxOptions& options)
    : walk_(std::move(walk)), sandbox_(open_sandbox(walk_, std::move(level), options)), runner_(walk_, *sandbox_) {
    for (;;) {
        if (tick() % spacing_ == 0) bookmarks_.push_back({sandbox_->world().snapshot(), runner_});
        if (bookmarks_.size() > most_bookmarks) {
            spacing_ *= 2;
            std::erase_if(bookmarks_, [&](const Bookmark& bookmark) { return bookmark.runner.tick() % spacing_ != 0; });
        }
        if (!runner_.step()) break;
        actual_path_.push_back(sandbox_->player().mover().feet());
    }
    sandbox_->world().restore(*bookmarks_.front().world);
    runner_ = bookmarks_.front().runner;
}

void Playback::seek(Tick tick) {
    const Tick wanted = std::clamp<Tick>(tick, 0, length());
    const Bookmark& before = bookmarks_[wanted / spacing_];
    if (wanted < runner_.tick() || before.runner.tick() > runner_.tick()) {
        sandbox_->world().restore(*before.world);
        runner_ = before.runner;
    }
    while (runner_.tick() < wanted && runner_.step()) {
    }
}
} // namespace amble
