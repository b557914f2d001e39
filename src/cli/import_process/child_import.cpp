#include "cli/import_process/child_import.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/import/job.hpp"
#include "amble/support/load_error.hpp"
#include "amble/support/text.hpp"
#include "cli/import_process/model_pipe.hpp"

namespace amble::cli {
namespace {
constexpr std::string_view child_flag = "--import-for-parent";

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
    const bool in_assimp = stage == importing::ImportJob::assimp_stage;
    const std::uintmax_t seconds = in_assimp ? least_seconds + file_bytes / bytes_a_second : own_stage_seconds;
    limit_processor_time(std::chrono::seconds(seconds));
}

PipeMessage import_for_parent(Pipe pipe, const std::filesystem::path& path, ImportOptions options) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    options.progress = [&](std::string_view stage, double done) {
        allow_time_for(stage, error ? 0 : size);
        send_message(pipe, {.text = std::string(stage), .done = done});
    };
    try {
        options.progress("starting", 0);
        return {.kind = PipeMessage::MessageKind::model, .model = import_model(path, options)};
    } catch (const LoadError& refusal) {
        return {.kind = PipeMessage::MessageKind::error, .text = refusal.what(), .sources = *refusal.sources};
    }
}

std::string cause_of_death(const ChildExit& exit) {
    if (exit.cause == ChildExit::Cause::out_of_time)
        return "the importer was stopped at its limit of time; the file is probably damaged";
    if (exit.cause == ChildExit::Cause::killed) return "the importer was killed, most likely for lack of memory";
    return fmt::format("the importer crashed on it{}; it is damaged, or holds something that assimp cannot read",
                       exit.signal.empty() ? "" : " (" + exit.signal + ")");
}

// Passes on progress until the model or an error comes.
PipeMessage await_outcome(Pipe pipe, const ImportOptions& options) {
    constexpr std::chrono::milliseconds patience{100};
    PipeMessage message{.text = "starting"};
    while (message.kind == PipeMessage::MessageKind::progress) {
        if (options.progress) options.progress(message.text, message.done);
        if (pipe.wait_for_input(patience)) message = receive_message(pipe);
    }
    return message;
}
} // namespace

std::shared_ptr<const Model> import_in_child(const std::filesystem::path& path, const ImportOptions& options) {
    ChildProcess child(child_arguments(path, options));
    if (!child.running()) return import_model(path, options); // With no /proc, or no process to spare, go unguarded.
    try {
        PipeMessage outcome = await_outcome(child.pipe(), options);
        if (outcome.kind == PipeMessage::MessageKind::error) throw LoadError(outcome.text, std::move(outcome.sources));
        return outcome.model;
    } catch (const PipeClosed&) {
        throw LoadError(Error(path, cause_of_death(child.wait())).what(), {path});
    }
}

void serve_if_child(std::span<char* const> arguments) {
    const std::vector<std::string_view> words(arguments.begin(), arguments.end());
    if (words.size() != word_count || words[flag_word] != child_flag) return;
    const Pipe pipe = become_child();
    try {
        const PipeMessage outcome = import_for_parent(pipe, words[path_word], child_options(words));
        send_message(pipe, outcome);
        std::_Exit(0); // Freeing it all would only take time.
    } catch (const std::exception&) {
        std::_Exit(1);
    }
}
} // namespace amble::cli
