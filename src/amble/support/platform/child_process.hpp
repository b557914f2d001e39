#pragma once
#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

// Runs risky work in a second copy of this program, which reports back through a pipe.
namespace amble {
/// The other process closed the pipe, or died, in the middle of a transfer.
struct PipeClosed : std::runtime_error {
    PipeClosed() : runtime_error("the pipe closed") {}
};

/// One end of the pipe from a child to its parent. It does not own that end.
class Pipe {
public:
    explicit Pipe(int descriptor = -1) : descriptor_(descriptor) {}

    /// These transfer all of the bytes, or throw PipeClosed.
    void write(const void* bytes, std::size_t size) const;
    void read(void* bytes, std::size_t size) const;
    /// Waits until a read would not block, and returns false if that takes longer than `patience`.
    [[nodiscard]] bool wait_for_input(std::chrono::milliseconds patience) const;

private:
    int descriptor_;
};

/// How a child process ended.
struct ChildExit {
    enum class Cause { out_of_time, killed, other };
    Cause cause;
    std::string signal; ///< The system's name for what stopped it; empty if it exited by itself.
};

/// A running copy of this program. It does not outlive this object.
class ChildProcess {
public:
    /// `arguments` start with the program's name. If the system cannot start it, running() is false.
    explicit ChildProcess(std::vector<std::string> arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] bool running() const { return process_ != 0; }
    [[nodiscard]] Pipe pipe() const { return Pipe(pipe_); }
    ChildExit wait();

private:
    int process_ = 0; ///< Its id, or on Windows its handle.
    int pipe_ = -1;
};

/// The child calls this first. It then dies with its parent, leaves Ctrl-C to the parent, crashes without a core file
/// or a dialog, and on Linux is the first process to be killed if memory runs out. Returns the pipe to the parent.
[[nodiscard]] Pipe become_child();
/// Stops this process once it has used that much more processor time. A later call replaces the limit.
void limit_processor_time(std::chrono::seconds allowed);
} // namespace amble
