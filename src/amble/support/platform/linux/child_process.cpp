#include "amble/support/platform/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace amble {
namespace {
constexpr int child_descriptor = 3; // Not standard output, on which a library may print.

template <class Byte, class Call>
void transfer_all(Call call, int descriptor, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t done = call(descriptor, bytes, size);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) throw PipeClosed();
        bytes += done;
        size -= static_cast<std::size_t>(done);
    }
}
} // namespace

void Pipe::write(const void* bytes, std::size_t size) const {
    transfer_all(::write, descriptor_, static_cast<const char*>(bytes), size);
}

void Pipe::read(void* bytes, std::size_t size) const {
    transfer_all(::read, descriptor_, static_cast<char*>(bytes), size);
}

bool Pipe::wait_for_input(std::chrono::milliseconds patience) const {
    pollfd waiting{.fd = descriptor_, .events = POLLIN};
    return poll(&waiting, 1, static_cast<int>(patience.count())) > 0;
}

// This uses posix_spawn, because after fork() a lock that another thread held would never be released.
ChildProcess::ChildProcess(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
    pipe_ = ends[0];
    constexpr int pipe_bytes = 1 << 20; // The most that Linux grants. A larger pipe means fewer context switches.
    fcntl(pipe_, F_SETPIPE_SZ, pipe_bytes);

    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], child_descriptor);
    if (posix_spawn(&process_, "/proc/self/exe", &actions, nullptr, words.data(), environ) != 0) process_ = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
}

ChildProcess::~ChildProcess() {
    if (running()) kill(process_, SIGKILL);
    wait();
    if (pipe_ >= 0) close(pipe_);
}

ChildExit ChildProcess::wait() {
    int status = 0;
    while (running() && waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    if (!WIFSIGNALED(status)) return {ChildExit::Cause::other};
    const int signal = WTERMSIG(status);
    return {signal == SIGPROF   ? ChildExit::Cause::out_of_time
            : signal == SIGKILL ? ChildExit::Cause::killed
                                : ChildExit::Cause::other,
            strsignal(signal)};
}

Pipe become_child() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPROF, SIG_DFL);
    std::signal(SIGINT, SIG_IGN);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    if (std::FILE* score = std::fopen("/proc/self/oom_score_adj", "we")) {
        std::fputs("1000", score);
        std::fclose(score);
    }
    return Pipe(child_descriptor);
}

void limit_processor_time(std::chrono::seconds allowed) {
    const itimerval timer{.it_value = {.tv_sec = static_cast<time_t>(allowed.count())}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}
} // namespace amble
