#pragma once
#include <csignal>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "testing/eventually.hpp"
#include "testing/hardship.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
[[nodiscard]] bool under_wine();

/// Another program, running in `folder`, with its output kept. It is ended with this object.
class Process {
public:
    static constexpr int hardship_refused = 126; ///< Its status if Windows has no way to impose that.

    /// To set or unset variables, begin the command with `env`, which this class then stands in for.
    Process(std::vector<std::string> command, const std::filesystem::path& folder, const Hardship& hardship = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] bool running();
    /// SIGINT is Ctrl-C, for every program on this console. SIGTERM closes its window. Any other ends it at once.
    void signal(int number);
    /// Its exit status, which is negative after a crash; nothing if it does not end.
    std::optional<int> wait() {
        return eventually([&] { return !running(); }) ? status_ : std::nullopt;
    }

    [[nodiscard]] std::string output() const { return logs_.read("out"); }
    [[nodiscard]] std::string errors() const { return logs_.read("errors"); }

    /// The handle of its visible window whose title contains `title`, or null.
    [[nodiscard]] void* window(const std::string& title = "") const;
    /// How many of the process and its descendants are still running.
    [[nodiscard]] int processes() const;

private:
    ScratchFolder logs_;
    void* job_ = nullptr;
    void* process_ = nullptr;
    std::optional<int> status_;
};
} // namespace amble::testing
