#include "cli/child_import.hpp"

#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "amble/import/import.hpp"
#include "amble/import/job.hpp"
#include "amble/support/load_error.hpp"
#include "amble/support/text.hpp"
#include "cli/model_pipe.hpp"

namespace amble::cli {
namespace {
constexpr std::string_view child_flag = "--import-for-parent";
constexpr int child_pipe = 3; // Not standard output, on which a library may print.

// The child's command line, after the program's name.
enum ChildWord : std::size_t { flag_word = 1, path_word, scale_word, up_word, content_word, word_count };

std::vector<std::string> child_arguments(const std::filesystem::path& path, const ImportOptions& options) {
    std::vector<std::string> words(word_count, "amble");
    words[flag_word] = child_flag;
    words[path_word] = path.string();
    words[scale_word] = fmt::format("{}", options.scale);
    words[up_word] = options.up == UpAxis::z ? "z" : "y";
    words[content_word] = options.images ? "all" : "bare";
    if (options.lone_image) words[content_word] = "image";
    return words;
}

ImportOptions child_options(std::span<const std::string_view> words) {
    return {.scale = parse_number(words[scale_word]).value_or(0),
            .up = words[up_word] == "z" ? UpAxis::z : UpAxis::y,
            .images = words[content_word] != "bare",
            .lone_image = words[content_word] == "image"};
}

// Processor time, which a busy machine does not use up. assimp gets ten times what its slowest reader needs; the other
// stages are our own, and get enough for the largest images.
void allow_time_for(std::string_view stage, std::uintmax_t file_bytes) {
    constexpr std::uintmax_t least_seconds = 8, bytes_a_second = 1 << 19, own_stage_seconds = 300;
    const bool in_assimp = stage == importing::Job::assimp_stage;
    const std::uintmax_t seconds = in_assimp ? least_seconds + file_bytes / bytes_a_second : own_stage_seconds;
    const itimerval timer{.it_value = {.tv_sec = static_cast<time_t>(seconds)}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void prepare_child() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPROF, SIG_DFL);
    std::signal(SIGINT, SIG_IGN); // Ctrl-C is the parent's to act on.
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    // If a damaged file eats all the memory, this is the process to go.
    if (std::FILE* score = std::fopen("/proc/self/oom_score_adj", "we")) {
        std::fputs("1000", score);
        std::fclose(score);
    }
}

PipeMessage import_for_parent(const std::filesystem::path& path, ImportOptions options) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    options.progress = [&](std::string_view stage, double done) {
        allow_time_for(stage, error ? 0 : size);
        send_message(child_pipe, {.text = std::string(stage), .done = done});
    };
    try {
        options.progress("starting", 0);
        return {.kind = PipeMessage::Kind::model, .model = import_model(path, options)};
    } catch (const LoadError& refusal) {
        return {.kind = PipeMessage::Kind::error, .text = refusal.what(), .sources = *refusal.sources};
    }
}

// A running copy of this program, and the pipe from it. It does not outlive this object.
class ImportChild {
public:
    // posix_spawn, since after fork() a lock that another thread held would stay held for good.
    explicit ImportChild(std::vector<std::string> words) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
        pipe = ends[0];
        constexpr int pipe_bytes = 1 << 20; // The most that Linux grants; fewer switches between the two.
        fcntl(pipe, F_SETPIPE_SZ, pipe_bytes);
        std::vector<char*> arguments(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], child_pipe);
        if (posix_spawn(&process_, "/proc/self/exe", &actions, nullptr, arguments.data(), environ) != 0) process_ = 0;
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
    }
    ImportChild(const ImportChild&) = delete;
    ImportChild& operator=(const ImportChild&) = delete;
    ~ImportChild() {
        if (running()) kill(process_, SIGKILL);
        static_cast<void>(wait());
        if (pipe >= 0) close(pipe);
    }

    [[nodiscard]] bool running() const { return process_ != 0; }

    // The signal that ended it, or 0.
    int wait() {
        int status = 0;
        while (running() && waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        process_ = 0;
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

    int pipe = -1;

private:
    pid_t process_ = 0;
};

std::string cause_of_death(int signal) {
    if (signal == SIGPROF) return "the importer was stopped at its limit of time; the file is probably damaged";
    if (signal == SIGKILL) return "the importer was killed, most likely for lack of memory";
    return fmt::format("the importer crashed on it{}; the file is probably damaged",
                       signal == 0 ? "" : fmt::format(" ({})", strsignal(signal)));
}

// Passes on progress until the model or an error comes.
PipeMessage await_outcome(int pipe, const ImportOptions& options) {
    constexpr int patience_milliseconds = 100;
    PipeMessage message{.text = "starting"};
    while (message.kind == PipeMessage::Kind::progress) {
        if (options.progress) options.progress(message.text, message.done);
        pollfd waiting{.fd = pipe, .events = POLLIN};
        if (poll(&waiting, 1, patience_milliseconds) > 0) message = receive_message(pipe);
    }
    return message;
}
} // namespace

std::shared_ptr<const Model> import_in_child(const std::filesystem::path& path, const ImportOptions& options) {
    ImportChild child(child_arguments(path, options));
    if (!child.running()) return import_model(path, options); // With no /proc, or no process to spare, go unguarded.
    try {
        PipeMessage outcome = await_outcome(child.pipe, options);
        if (outcome.kind == PipeMessage::Kind::error) throw LoadError(outcome.text, std::move(outcome.sources));
        return outcome.model;
    } catch (const PipeClosed&) {
        throw LoadError(Error(path, cause_of_death(child.wait())).what(), {path});
    }
}

void serve_if_child(std::span<char* const> arguments) {
    const std::vector<std::string_view> words(arguments.begin(), arguments.end());
    if (words.size() != word_count || words[flag_word] != child_flag) return;
    prepare_child();
    try {
        const PipeMessage outcome = import_for_parent(words[path_word], child_options(words));
        send_message(child_pipe, outcome);
        _exit(0); // Freeing it all would only take time.
    } catch (const std::exception&) {
        _exit(1);
    }
}
} // namespace amble::cli
