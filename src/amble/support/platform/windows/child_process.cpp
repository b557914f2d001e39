#include "amble/support/platform/child_process.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <thread>

#include <fmt/format.h>

#include "amble/support/platform/windows/win32.hpp"

// Handles are kept as ints: Windows guarantees that only their lower 32 bits matter.
namespace amble {
namespace {
constexpr DWORD pipe_bytes = 1 << 20; // A larger pipe means fewer context switches.
constexpr DWORD out_of_time_status = ERROR_TIMEOUT;

// The end of processor time that the child is allowed, in the 100 ns units of GetProcessTimes().
std::atomic<std::int64_t> processor_deadline;

template <class Byte, class Call>
void transfer_all(Call call, int handle, Byte* bytes, std::size_t size) {
    while (size > 0) {
        DWORD done = 0;
        const auto wanted = static_cast<DWORD>(std::min<std::size_t>(size, pipe_bytes));
        if (call(LongToHandle(handle), bytes, wanted, &done, nullptr) == 0) throw PipeClosed();
        bytes += done;
        size -= done;
    }
}

// Its handle is closed only when this process ends, in whatever way, and that ends the children in it.
HANDLE job_of_children() {
    static HANDLE job = [] {
        HANDLE made = CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        return made;
    }();
    return job;
}

// The child gets `pipe` in the place of its standard input, since a library may print on standard output. It inherits
// nothing else: if it held the pipe of a child that another thread is starting, that one's death would go unnoticed.
HANDLE start_child(std::wstring command_line, HANDLE pipe) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> storage(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = pipe},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
    if (InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) == 0) return nullptr;

    // With no console, it gets no Ctrl-C.
    constexpr DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | DETACHED_PROCESS;
    PROCESS_INFORMATION child{};
    const bool started = SetHandleInformation(pipe, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0 &&
                         UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                   static_cast<void*>(&pipe), sizeof pipe, nullptr, nullptr) != 0 &&
                         CreateProcessW(win32::program_path().c_str(), command_line.data(), nullptr, nullptr, TRUE,
                                        flags, nullptr, nullptr, &start.StartupInfo, &child) != 0;
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (!started) return nullptr;
    const win32::Handle thread(child.hThread);
    AssignProcessToJobObject(job_of_children(), child.hProcess);
    ResumeThread(thread.get());
    return child.hProcess;
}

// Waits for the process to end, closes its handle, and returns its status.
DWORD reap(int handle) {
    const win32::Handle process(LongToHandle(handle));
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return status;
}

std::int64_t processor_time_used() {
    FILETIME created, ended, kernel, user;
    if (GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user) == 0) return 0;
    const auto count = [](FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
    return count(kernel) + count(user);
}

// Wine ends a thread whose stack overflows without telling the process, which this one must not then keep alive.
void enforce_processor_deadline(HANDLE worker) {
    constexpr DWORD pause_milliseconds = 100;
    while (processor_time_used() < processor_deadline)
        if (WaitForSingleObject(worker, pause_milliseconds) == WAIT_OBJECT_0)
            TerminateProcess(GetCurrentProcess(), STATUS_STACK_OVERFLOW);
    TerminateProcess(GetCurrentProcess(), out_of_time_status);
}

LONG WINAPI end_without_a_dialog(EXCEPTION_POINTERS* crash) {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}
} // namespace

void Pipe::write(const void* bytes, std::size_t size) const {
    transfer_all(WriteFile, descriptor_, static_cast<const char*>(bytes), size);
}

void Pipe::read(void* bytes, std::size_t size) const {
    transfer_all(ReadFile, descriptor_, static_cast<char*>(bytes), size);
}

// An anonymous pipe cannot be waited for. Once it has closed, the peek fails, and a read would not block either.
bool Pipe::wait_for_input(std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    DWORD waiting = 0;
    while (PeekNamedPipe(LongToHandle(descriptor_), nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting == 0) {
        if (std::chrono::steady_clock::now() >= deadline) return false;
        Sleep(1);
    }
    return true;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) { // NOLINT(performance-unnecessary-value-param)
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, pipe_bytes) == 0) return;
    const win32::Handle childs_end(writing);
    pipe_ = HandleToLong(reading);
    process_ = HandleToLong(start_child(win32::command_line_of(arguments), writing));
}

ChildProcess::~ChildProcess() {
    if (running()) {
        TerminateProcess(LongToHandle(process_), 1);
        reap(process_);
    }
    if (pipe_ >= 0) CloseHandle(LongToHandle(pipe_));
}

ChildExit ChildProcess::wait() {
    const DWORD status = running() ? reap(process_) : 0;
    process_ = 0;
    if (status == out_of_time_status) return {ChildExit::Cause::out_of_time};
    const bool crashed = (status & ERROR_SEVERITY_WARNING) != 0; // The top bit, which no ordinary status has.
    return {ChildExit::Cause::other, crashed ? fmt::format("exception 0x{:08X}", status) : ""};
}

Pipe become_child() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_without_a_dialog);
    std::signal(SIGABRT, [](int) { std::_Exit(1); });
    return Pipe(HandleToLong(GetStdHandle(STD_INPUT_HANDLE)));
}

void limit_processor_time(std::chrono::seconds allowed) {
    constexpr std::int64_t units_a_second = 10'000'000;
    if (processor_deadline.exchange(processor_time_used() + allowed.count() * units_a_second) == 0)
        std::thread(enforce_processor_deadline, OpenThread(SYNCHRONIZE, FALSE, GetCurrentThreadId())).detach();
}
} // namespace amble
