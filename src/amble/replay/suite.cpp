#include "amble/replay/suite.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "amble/replay/report/coverage.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/error.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace fs = std::filesystem;
namespace {
// A level shared by the walks that load it with the same options. The first to run loads it, and the last frees it.
class SharedLevel {
public:
    SharedLevel(fs::path path, LevelOptions options) : path_(std::move(path)), options_(std::move(options)) {}

    void add_user() { ++users_; }

    std::shared_ptr<const Level> take(const LevelLoader& load, std::vector<std::string>& warnings) {
        const std::scoped_lock lock(mutex_);
        if (!level_ && error_.empty()) {
            try {
                level_ = load(path_, options_);
                warnings_ = level_->warnings();
            } catch (const std::exception& error) {
                error_ = error.what();
            }
        }
        if (!error_.empty()) throw Error(error_);
        warnings = warnings_;
        return --users_ > 0 ? level_ : std::move(level_);
    }

private:
    fs::path path_;
    LevelOptions options_;
    std::mutex mutex_;
    std::shared_ptr<const Level> level_;
    std::string error_;
    std::vector<std::string> warnings_;
    std::size_t users_ = 0;
};

class Suite {
public:
    Suite(std::span<const fs::path> files, const SuiteOptions& options)
        : files_(files), options_(options), jobs_(files.size()), results_(files.size()) {}

    std::vector<WalkResult> run() {
        parallel_for(files_.size(), options_.jobs, [&](std::size_t i) { guarded(i, &Suite::prepare); });
        // Walks on one level run together, so that only a few levels are in memory at once.
        std::vector<std::size_t> order(files_.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::string_view(jobs_[i].level_key); });
        if (options_.check.illustrate) choose_surveyors();
        parallel_for(order.size(), options_.jobs, [&](std::size_t i) {
            if (results_[order[i]].error.empty()) guarded(order[i], &Suite::play);
            publish(order[i]);
        });
        for (std::size_t i = 0; i < jobs_.size(); ++i)
            if (jobs_[i].surveys) results_[i].coverage = jobs_[i].coverage->html();
        return std::move(results_);
    }

private:
    struct WalkJob {
        std::optional<Walk> walk;
        std::string level_key;
        SharedLevel* level = nullptr;
        std::vector<std::string> level_warnings;
        std::string scene;
        detail::Coverage* coverage = nullptr;
        bool surveys = false; ///< Whether it is the first walk on its level.
        bool done = false;
    };

    void choose_surveyors() {
        for (std::size_t i = 0; i < jobs_.size(); ++i) {
            if (!results_[i].error.empty()) continue;
            const auto [entry, is_new] = coverages_.try_emplace(jobs_[i].level_key + '\n' + jobs_[i].scene);
            jobs_[i].coverage = &entry->second;
            jobs_[i].surveys = is_new;
        }
    }

    void guarded(std::size_t i, void (Suite::*part)(std::size_t)) {
        try {
            (this->*part)(i);
        } catch (const Error& error) {
            results_[i] = {.path = files_[i], .error = error.what()};
        } catch (const std::exception& error) {
            results_[i] = {.path = files_[i], .error = Error(files_[i], error.what()).what()};
        }
    }

    void prepare(std::size_t i) {
        Walk walk = read_walk(files_[i], options_.check.sandbox.inputs);
        jobs_[i].scene = walk.scene;
        if (options_.load_level) {
            const fs::path path = options_.level ? *options_.level : find_level(walk);
            LevelOptions wanted = level_options(walk, options_.check.sandbox);
            wanted.images = false;
            std::string& key = jobs_[i].level_key = real_path(path).string();
            if (wanted.scale) key += "\nscale " + setting_text({Setting::scale, *wanted.scale});
            if (wanted.up) key += *wanted.up == UpAxis::y ? "\ny" : "\nz";
            const std::scoped_lock lock(mutex_);
            jobs_[i].level = &levels_.try_emplace(key, path, wanted).first->second;
            jobs_[i].level->add_user();
        }
        // A large suite's recordings would not all fit in memory, so they are read again in their turn.
        if (files_.size() == 1) jobs_[i].walk = std::move(walk);
    }

    void play(std::size_t i) {
        WalkJob& job = jobs_[i];
        const Walk walk = job.walk ? std::move(*job.walk) : read_walk(files_[i], options_.check.sandbox.inputs);
        std::shared_ptr<const Level> level;
        try {
            if (job.level != nullptr) level = job.level->take(options_.load_level, job.level_warnings);
        } catch (const Error& error) {
            throw options_.level ? Error(walk.path, error.what()) : Error(walk.path, walk.level_line, error.what());
        }
        Visits visits;
        results_[i] = check_walk(walk, level, options_.check, job.coverage != nullptr ? &visits : nullptr);
        if (job.coverage == nullptr) return;
        job.coverage->add(visits);
        if (job.surveys) job.coverage->survey(*open_sandbox(walk, std::move(level), options_.check.sandbox));
    }

    void publish(std::size_t i) {
        const std::scoped_lock lock(mutex_);
        jobs_[i].done = true;
        for (; published_ < jobs_.size() && jobs_[published_].done; ++published_) {
            const WalkJob& job = jobs_[published_];
            WalkResult& result = results_[published_];
            // Give each warning once: walks on one level would all repeat Sandbox::idle_warning().
            std::erase_if(result.warnings,
                          [&](const std::string& text) { return !warnings_given_.insert(text).second; });
            if (warned_of_.insert(job.level_key).second)
                result.warnings.insert(result.warnings.end(), job.level_warnings.begin(), job.level_warnings.end());
            if (options_.on_result) options_.on_result(result);
        }
        if (options_.on_progress) options_.on_progress(++done_);
    }

    std::span<const fs::path> files_;
    const SuiteOptions& options_;
    std::vector<WalkJob> jobs_;
    std::vector<WalkResult> results_;
    std::mutex mutex_;
    std::map<std::string, SharedLevel> levels_;
    std::map<std::string, detail::Coverage> coverages_;
    std::set<std::string> warned_of_;
    std::set<std::string> warnings_given_;
    std::size_t published_ = 0;
    std::size_t done_ = 0;
};

std::vector<fs::path> walks_below(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        std::error_code ignored;
        // A Mac leaves a ._NAME beside each file that it copies.
        if (lower_case(entry->path().extension().string()) == ".walk" && !entry->is_directory(ignored) &&
            !entry->path().filename().string().starts_with("._"))
            files.push_back(entry->path());
    }
    if (error) throw Error(folder, "cannot list it: " + error.message());
    if (files.empty()) throw Error(folder, "has no .walk files in it");
    std::ranges::sort(files);
    return files;
}
} // namespace

std::vector<fs::path> find_walks(std::span<const fs::path> places) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const fs::path& place : places) {
        std::error_code ignored;
        for (const fs::path& file : fs::is_directory(place, ignored) ? walks_below(place) : std::vector{place})
            if (seen.insert(fs::absolute(file, ignored).lexically_normal()).second) files.push_back(file);
    }
    return files;
}

std::vector<WalkResult> run_walks(std::span<const fs::path> files, const SuiteOptions& options) {
    if (files.size() > 1 && (options.check.trace || options.check.record))
        throw Error("a trace or a new recording is of one walk, and " + std::to_string(files.size()) + " were given");
    return Suite(files, options).run();
}
} // namespace amble
