// The engine in a page. The browser calls it once a frame: first to unpack the level, and then to play it.
#include <chrono>

#include <emscripten/emscripten.h>

#include "amble/app/frame_loop.hpp"
#include "page/reader.hpp"

// Defined in bridge.js.
extern "C" {
void page_connect();
std::size_t page_payload_size();
void page_take_payload(char* bytes);
bool page_is_touched();
double page_pixel_ratio();
void page_progress(const char* stage, double done);
void page_show(bool recording, bool watching, bool audit, bool panels);
void page_fail(const char* message);
void page_download(const char* path);
/// Fills that file from the browser's storage, and stores it again when the visitor leaves.
void page_keep_preferences(const char* path);
}

namespace amble::page {
namespace {
// Shares of the progress bar.
constexpr double unpacked = 0.4;
constexpr double loaded = 0.9;

class Player {
public:
    void run_frame() {
        if (!loop_) return unpack_some();
        loop_->run_frame();
        if (const Session* session = loop_->levels().session();
            session != nullptr && ++frames_played_ > frames_to_light) {
            page_show(session->recorder() != nullptr, session->playback() != nullptr, !loop_->ui().findings.empty(),
                      loop_->ui().shows_panels || loop_->ui().shows_help);
        } else if (const std::optional<LoadProgress> progress = loop_->levels().progress()) {
            page_progress("Preparing to draw", std::lerp(unpacked, loaded, progress->done));
        } else {
            page_progress("Lighting", loaded);
        }
    }

    void act(std::string_view name) {
        if (loop_) loop_->act(name);
    }

    /// Closes a recording, which the visitor then gets: it may well show what went wrong.
    void finish() {
        if (loop_) loop_->finish();
    }

private:
    static constexpr int frames_to_light = 1; ///< A level's first frame has no bounced light.

    void unpack_some() {
        if (!unpacker_) {
            std::string payload(page_payload_size(), '\0');
            page_take_payload(payload.data());
            unpacker_.emplace(std::move(payload));
        }
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
        while (unpacker_->step())
            if (std::chrono::steady_clock::now() > deadline)
                return page_progress("Unpacking", unpacked * unpacker_->progress());
        open();
        page_progress("Building the level", unpacked);
    }

    void open() {
        AppOptions options = mount(std::move(unpacker_->bundle()), "/");
        // A recording then names the level as one made beside it on the desktop would.
        std::filesystem::current_path(options.level.parent_path());
        const bool is_phone = page_is_touched();
        options.debug_box = !is_phone;
        std::filesystem::create_directories(preferences_path().parent_path());
        page_keep_preferences(preferences_path().c_str());

        // Dense displays have more pixels than a laptop's or a phone's GPU can light.
        constexpr double most_pixel_ratio = 1.5;
        loop_.emplace(
            options, PageOptions{.stored_light = unpacker_->light(),
                                 .pixel_share = std::min(most_pixel_ratio / page_pixel_ratio(), 1.0),
                                 .best_quality = is_phone ? Quality::medium : Quality::high,
                                 .on_written = [](const std::filesystem::path& file) { page_download(file.c_str()); }});
        unpacker_.reset();
    }

    std::optional<Unpacker> unpacker_;
    std::optional<FrameLoop> loop_;
    std::int64_t frames_played_ = 0;
};

Player& player() {
    static Player only;
    return only;
}

void stop_playing() {
    emscripten_cancel_main_loop();
    player().finish();
}

void run_guarded_frame() {
    try {
        player().run_frame();
    } catch (const std::bad_alloc&) {
        page_fail("This browser has too little memory for the level.");
        stop_playing();
    } catch (const std::exception& error) {
        page_fail(("amble stopped: " + valid_utf8(error.what())).c_str());
        stop_playing();
    }
}
} // namespace
} // namespace amble::page

extern "C" EMSCRIPTEN_KEEPALIVE void page_act(const char* name) {
    amble::page::player().act(name);
}

extern "C" EMSCRIPTEN_KEEPALIVE void page_stop() {
    amble::page::stop_playing();
}

int main() {
    page_connect();
    emscripten_set_main_loop(amble::page::run_guarded_frame, 0, false);
}
