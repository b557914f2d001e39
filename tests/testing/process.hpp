#pragma once
#include <chrono>
#include <csignal>
#include <optional>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "testing/scratch_folder.hpp"

namespace amble::testing {
/// Asks `condition()` until it holds. The limit is only there to end a failing test, so it is generous.
template <class Condition>
[[nodiscard]] bool eventually(Condition&& condition, std::chrono::seconds limit = std::chrono::seconds(60)) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// Another program, running in `folder`, with its output kept. It is ended with this object.
class Process {
public:
    /// To set or unset variables, begin the command with `env`.
    Process(std::vector<std::string> command, const std::filesystem::path& folder) {
        std::vector<char*> words;
        words.reserve(command.size() + 1);
        for (std::string& word : command) words.push_back(word.data());
        words.push_back(nullptr);
        const int out = open((logs_ / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        const int errors = open((logs_ / "errors").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        id_ = fork();
        if (id_ == 0) {
            if (dup2(out, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0 && chdir(folder.c_str()) == 0) {
                execvp(words[0], words.data());
            }
            _exit(127);
        }
        close(out);
        close(errors);
        if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        signal(SIGTERM);
        if (eventually([&] { return !running(); }, std::chrono::seconds(10))) return;
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    [[nodiscard]] bool running() {
        int status = 0;
        if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        }
        return !status_;
    }

    void signal(int number) {
        if (running()) kill(id_, number);
    }

    /// Its exit status, or minus the signal that killed it; nothing if it does not end.
    std::optional<int> wait() {
        return eventually([&] { return !running(); }) ? status_ : std::nullopt;
    }

    [[nodiscard]] std::string output() const { return logs_.read("out"); }
    [[nodiscard]] std::string errors() const { return logs_.read("errors"); }

private:
    ScratchFolder logs_;
    pid_t id_ = -1;
    std::optional<int> status_;
};
} // namespace amble::testing
