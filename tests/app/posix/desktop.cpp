#include "app/desktop.hpp"

#include <gtest/gtest.h>

#include "amble/support/text.hpp"

namespace amble::testing {
struct Desktop::State {
    Process server{{"Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"}, "/"};

    [[nodiscard]] std::string display() const { return "DISPLAY=:" + std::string(trim(server.output())); }
};

Desktop::Desktop() : state_(std::make_unique<State>()) {
    Process& server = state_->server;
    if (!eventually([&] { return server.output().ends_with('\n') || !server.running(); }) || !server.running())
        throw std::runtime_error("these tests need Xvfb and xdotool\n" + server.errors());
}

Desktop::~Desktop() = default;

std::vector<std::string> Desktop::environment(const std::filesystem::path& config) const {
    return {"env", state_->display(), "XDG_CONFIG_HOME=" + config.string(), std::string("LD_PRELOAD=") + AMBLE_PRELOAD};
}

bool Desktop::shows(const Process& /*program*/, const std::string& title) const {
    return Process({"env", state_->display(), "xdotool", "search", "--name", title}, "/").wait() == 0;
}

void Desktop::send(const std::vector<std::string>& events) {
    std::vector<std::string> command{"env", state_->display(), "xdotool"};
    command.insert(command.end(), events.begin(), events.end());
    Process xdotool(command, "/");
    EXPECT_EQ(xdotool.wait(), 0) << xdotool.errors();
}
} // namespace amble::testing
