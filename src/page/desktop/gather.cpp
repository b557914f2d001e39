#include "page/desktop/gather.hpp"

#include <algorithm>
#include <set>

#include "amble/app/levels/shown_findings.hpp"
#include "amble/audio/sound.hpp"
#include "amble/audit/finding_json.hpp"
#include "amble/model/limits.hpp"
#include "amble/replay/run/playback.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/plan/files.hpp"
#include "page/desktop/file_tree.hpp"
#include "page/desktop/source_size.hpp"

namespace amble::page {
namespace {
/// Faults and warnings name this machine's files, and only the level's maker can act on them.
std::shared_ptr<const Model> without_notes(const Model& model) {
    auto bare = std::make_shared<Model>(model);
    bare->warnings.clear();
    bare->missing_textures.clear();
    if (!bare->animation_fault.empty()) bare->animation_fault = "its clips could not be read";
    if (!bare->physics_fault.empty()) bare->physics_fault = "its physics could not be read";
    return bare;
}

/// That line may name folders of this machine, and a page has only one level. The other lines keep their numbers.
std::string without_level_line(const Walk& walk) {
    std::string text;
    std::string_view rest = walk.text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = take_line(rest);
        text.append(number == walk.level_line ? "" : line) += '\n';
    }
    return text;
}

bool is_plain_vorbis(std::string_view bytes) {
    constexpr std::size_t first_packet = 28, channel_count = 39;
    return bytes.size() > channel_count && bytes.starts_with("OggS") &&
           bytes.substr(first_packet).starts_with("\x01vorbis") && bytes[channel_count] <= 2;
}

class Gatherer {
public:
    explicit Gatherer(const PageRequest& request) : request_(request) {}

    Gathered run() && {
        const std::vector<Finding> findings = findings_to_show({.audit = request_.audit});
        const AppOptions first =
            at_first_finding({.level = request_.level, .play = request_.play, .audit = request_.audit}, findings);
        std::optional<Walk> walk;
        if (!first.play.empty()) walk = read_walk(first.play);
        done_.level = first.level.empty() ? find_level(walk.value()) : first.level;
        const std::shared_ptr<const Level> level =
            add_level(walk ? level_options(*walk, request_.sandbox) : level_options(request_.sandbox.settings));

        if (walk) {
            done_.warnings.insert(done_.warnings.end(), walk->warnings.begin(), walk->warnings.end());
            done_.start = Playback(std::move(*walk), level, request_.sandbox).take_over();
        } else {
            done_.start = std::make_shared<Sandbox>(level, request_.sandbox);
        }
        if (!request_.play.empty()) add_played_walk();
        if (!request_.audit.empty()) add_audit(findings);
        done_.source_bytes = sizes_.bytes();
        done_.bundle.settings = request_.sandbox.settings;
        done_.bundle.spawn = request_.sandbox.spawn;
        done_.bundle.quality = request_.quality;
        return std::move(done_);
    }

private:
    std::shared_ptr<const Level> add_level(LevelOptions options) {
        FileTree tree("level", done_.level);
        options.progress = request_.progress;
        const std::shared_ptr<const Level> level =
            Level::load(tree.top(), options, std::bind_front(&Gatherer::add_model, this));
        done_.warnings = level->warnings();
        done_.inputs = level->sources();
        done_.inputs.insert(done_.inputs.end(), level->notes().other_spellings.begin(),
                            level->notes().other_spellings.end());
        for (const std::filesystem::path& source : done_.inputs) {
            const std::filesystem::path identity = real_path(source);
            if (const auto key = keys_.find(identity); key != keys_.end()) {
                tree.add(source, key->second);
            } else if (!model_sources_.contains(identity) && std::filesystem::is_regular_file(source)) {
                sizes_.add_file(source);
                if (planning::is_level_file(source))
                    tree.add(source, read_file(source, limits::file_bytes));
                else
                    add_sound(tree, source);
            }
        }
        done_.bundle.level = std::move(tree).move_into(done_.bundle, done_.warnings);
        return level;
    }

    std::shared_ptr<const Model> add_model(const std::filesystem::path& file, const ImportOptions& options) {
        std::shared_ptr<const Model> model = request_.import(file, options);
        const auto [key, is_new] = keys_.try_emplace(real_path(file), std::to_string(keys_.size()));
        done_.bundle.models.push_back(
            {key->second, options.scale, options.up, options.lone_image, without_notes(*model)});

        sizes_.add_model(file, *model);
        for (const std::filesystem::path& source : model->sources) model_sources_.insert(real_path(source));
        return model;
    }

    // Any source that is not a model, an image or a level file is a sound.
    void add_sound(FileTree& tree, const std::filesystem::path& file) {
        constexpr double quality = 0.3; // About 56 kbit/s a channel.
        try {
            const Sound sound = read_sound(file);
            std::string bytes = read_file(file, limits::file_bytes);
            tree.add(file, is_plain_vorbis(bytes) ? std::move(bytes) : vorbis_of(sound, quality));
            done_.sound_memory += std::span(sound.samples).size_bytes();
        } catch (const Error& error) {
            done_.warnings.push_back(std::string(error.what()) + "; the page is without " +
                                     quote(file.filename().string()));
        }
    }

    void add_walk(FileTree& tree, const std::filesystem::path& path) {
        const Walk walk = read_walk(path);
        const auto add = [&](const std::filesystem::path& file, std::string bytes) {
            done_.inputs.push_back(file);
            done_.walk_bytes += bytes.size();
            tree.add(file, std::move(bytes));
        };
        add(path, without_level_line(walk));
        for (const Statement& statement : walk.statements) {
            if (!statement.file) continue;
            const std::filesystem::path table = find_path_file(walk, statement);
            add(table, read_file(table, limits::file_bytes));
        }
    }

    void add_played_walk() {
        FileTree tree("walk", request_.play);
        add_walk(tree, tree.top());
        done_.bundle.play = std::move(tree).move_into(done_.bundle, done_.warnings);
    }

    void add_audit(std::span<const Finding> findings) {
        FileTree tree("audit", request_.audit / findings_file);
        Json list = Json::array();
        for (const Finding& finding : findings) {
            list.add(to_json(finding));
            if (!finding.walk.empty()) add_walk(tree, tree.top().parent_path() / finding.walk);
        }
        std::string text = Json::object({{"findings", list}}).dump();
        done_.walk_bytes += text.size();
        tree.add(tree.top(), std::move(text));
        done_.bundle.audit = std::filesystem::path(std::move(tree).move_into(done_.bundle, done_.warnings))
                                 .parent_path()
                                 .generic_string();
    }

    const PageRequest& request_;
    Gathered done_;
    std::map<std::filesystem::path, std::string> keys_; ///< Of the models, by real_path(), as are the next.
    std::set<std::filesystem::path> model_sources_;
    SourceSize sizes_;
};
} // namespace

Gathered gather(const PageRequest& request) {
    return Gatherer(request).run();
}
} // namespace amble::page
