#pragma once
#include <algorithm>
#include <array>
#include <csignal>
#include <vector>

#include <fcntl.h>
#include <grp.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "testing/eventually.hpp"
#include "testing/hardship.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
/// Another program, running in `folder`, with its output kept. It is ended with this object.
class Process {
public:
    static constexpr int hardship_refused = 126; ///< Its status if this machine does not let the tests impose that.

    /// To set or unset variables, begin the command with `env`.
    Process(std::vector<std::string> command, const std::filesystem::path& folder, const Hardship& hardship = {}) {
        std::vector<char*> words;
        words.reserve(command.size() + 1);
        for (std::string& word : command) words.push_back(word.data());
        words.push_back(nullptr);
        const int out = open((logs_ / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        const int errors = open((logs_ / "errors").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        id_ = fork();
        if (id_ == 0) {
            if (dup2(out, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0 && chdir(folder.c_str()) == 0) {
                execute(words.data(), hardship);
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
        const std::chrono::minutes limit(4); // Under a sanitizer, an audit of the demo can take a minute.
        return eventually([&] { return !running(); }, limit) ? status_ : std::nullopt;
    }

    [[nodiscard]] std::string output() const { return logs_.read("out"); }
    [[nodiscard]] std::string errors() const { return logs_.read("errors"); }

private:
    static bool impose_limit(int resource, std::optional<std::uint64_t> most) {
        rlimit limit{};
        if (!most) return true;
        if (getrlimit(resource, &limit) != 0) return false;
        limit.rlim_cur = std::min<rlim_t>(*most, limit.rlim_max);
        return setrlimit(resource, &limit) == 0;
    }

    static bool redirect_output(Hardship::Output output) {
        if (output == Hardship::Output::kept) return true;
        if (output == Hardship::Output::full_disk)
            return dup2(open("/dev/full", O_WRONLY | O_CLOEXEC), STDOUT_FILENO) >= 0;
        std::array<int, 2> ends{};
        return pipe2(ends.data(), O_CLOEXEC) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0; // Its reader goes with exec.
    }

    // In the child. Returns only if the program cannot be started.
    static void execute(char* const* words, const Hardship& hardship) {
        // As a shell leaves them, whatever runs the tests.
        for (const int number : {SIGPIPE, SIGXFSZ, SIGXCPU}) std::signal(number, SIG_DFL);
        if (!redirect_output(hardship.output) || !impose_limit(RLIMIT_CPU, hardship.seconds) ||
            !impose_limit(RLIMIT_FSIZE, hardship.file_bytes) || !impose_limit(RLIMIT_AS, hardship.memory))
            _exit(hardship_refused);
        if (!hardship.unprivileged || geteuid() != 0) {
            execvp(words[0], words);
            return;
        }
        constexpr uid_t nobody = 65534;
        const int program = open(words[0], O_RDONLY | O_CLOEXEC); // Now, since its folder may be root's alone.
        if (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0) _exit(hardship_refused);
        fexecve(program, words, environ);
    }

    ScratchFolder logs_;
    pid_t id_ = -1;
    std::optional<int> status_;
};
} // namespace amble::testing
