#include "testing/windows/process.hpp"

#include <map>

#include "amble/support/platform/windows/win32.hpp"

namespace amble::testing {
namespace {
using Words = std::vector<std::string>;

// This process's variables, changed by the `env` at the start of `command`, which is taken off it.
std::wstring take_environment(Words& command) {
    std::map<std::wstring, std::wstring> variables;
    const auto set = [&](const std::wstring& line) { variables[line.substr(0, line.find(L'=', 1))] = line; };
    wchar_t* const own = GetEnvironmentStringsW();
    for (const wchar_t* line = own; *line != 0; line += std::wcslen(line) + 1) set(line);
    FreeEnvironmentStringsW(own);

    auto word = command.begin();
    if (*word == "env") {
        for (++word; *word == "-u" || word->find('=') != std::string::npos; ++word) {
            if (*word == "-u")
                variables.erase(win32::widen(*++word));
            else
                set(win32::widen(*word));
        }
    }
    command.erase(command.begin(), word);
    std::wstring block;
    for (const auto& [name, line] : variables) block += line + L'\0';
    return block;
}

win32::Handle inherited_file(const std::filesystem::path& path) {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return win32::Handle(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                     OPEN_ALWAYS, 0, nullptr));
}

win32::Handle pipe_with_no_reader() {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    CreatePipe(&reading, &writing, &inherited, 0);
    CloseHandle(reading);
    return win32::Handle(writing);
}

HANDLE job_under(const Hardship& hardship) {
    constexpr std::int64_t units_a_second = 10'000'000;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.ProcessMemoryLimit = hardship.memory.value_or(0)};
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart =
        static_cast<std::int64_t>(hardship.seconds.value_or(0)) * units_a_second;
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                              (hardship.memory ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0) |
                                              (hardship.seconds ? JOB_OBJECT_LIMIT_PROCESS_TIME : 0);
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}
} // namespace

bool under_wine() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

Process::Process(Words command, const std::filesystem::path& folder, const Hardship& hardship) {
    if (hardship.file_bytes || hardship.unprivileged || hardship.output == Hardship::Output::full_disk) {
        status_ = hardship_refused;
        return;
    }
    std::wstring environment = take_environment(command);
    const win32::Handle out =
        hardship.output == Hardship::Output::kept ? inherited_file(logs_ / "out") : pipe_with_no_reader();
    const win32::Handle errors = inherited_file(logs_ / "errors");
    STARTUPINFOW start{
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = out.get(), .hStdError = errors.get()};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, win32::command_line_of(command).data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT, environment.data(), folder.c_str(), &start,
                       &started) == 0)
        throw std::runtime_error("cannot start " + command[0]);
    const win32::Handle thread(started.hThread);
    process_ = started.hProcess;
    job_ = job_under(hardship);
    AssignProcessToJobObject(job_, process_);
    ResumeThread(thread.get());
}

Process::~Process() {
    if (process_ == nullptr) return;
    TerminateJobObject(job_, 1);
    WaitForSingleObject(process_, INFINITE);
    CloseHandle(process_);
    CloseHandle(job_);
}

bool Process::running() {
    DWORD status = 0;
    if (!status_ && WaitForSingleObject(process_, 0) == WAIT_OBJECT_0 && GetExitCodeProcess(process_, &status) != 0)
        status_ = static_cast<int>(status);
    return !status_;
}

void Process::signal(int number) {
    if (!running()) return;
    if (number == SIGINT)
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    else if (number == SIGTERM)
        PostMessageW(static_cast<HWND>(window()), WM_CLOSE, 0, 0);
    else
        TerminateProcess(process_, 1);
}

void* Process::window(const std::string& title) const {
    for (HWND each = GetTopWindow(nullptr); each != nullptr; each = GetWindow(each, GW_HWNDNEXT)) {
        DWORD owner = 0;
        GetWindowThreadProcessId(each, &owner);
        if (owner != GetProcessId(process_) || IsWindowVisible(each) == 0) continue;
        std::wstring text(MAX_PATH, L'\0');
        text.resize(GetWindowTextW(each, text.data(), MAX_PATH));
        if (text.find(win32::widen(title)) != std::wstring::npos) return each;
    }
    return nullptr;
}

int Process::processes() const {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account{};
    QueryInformationJobObject(job_, JobObjectBasicAccountingInformation, &account, sizeof account, nullptr);
    return static_cast<int>(account.ActiveProcesses);
}
} // namespace amble::testing
