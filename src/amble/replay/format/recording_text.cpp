#include "amble/replay/format/recording_text.hpp"

#include <charconv>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/format/walk.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
Tick read_tick(LineReader& line, Tick least) {
    const double tick = line.number();
    if (tick != std::floor(tick) || tick < static_cast<double>(least) || tick > Walk::most_ticks)
        throw Error(fmt::format("tick {} is out of order; was the recording edited or merged?", tick));
    return static_cast<Tick>(tick);
}

std::uint64_t read_hash(LineReader& line) {
    const std::string_view word = line.word();
    std::uint64_t hash = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), hash, 16);
    if (error != std::errc{} || stop != word.data() + word.size()) throw Error(quote(word) + " is not a hash");
    return hash;
}

void read_fingerprints(LineReader& line, Recording& recording) {
    line.usage = "fingerprints level HASH settings HASH simulation HASH [bodies HASH]";
    const auto hash_after = [&](std::string_view label) {
        line.one_of({&label, 1}, "label");
        return read_hash(line);
    };
    recording.fingerprints = Fingerprints{hash_after("level"), hash_after("settings"), hash_after("simulation")};
    if (!line.done()) recording.fingerprints->bodies = hash_after("bodies");
}

// A smooth path's moves barely change from tick to tick, so it is those changes that are written.
void read_path(LineReader& line, Recording& recording) {
    line.usage = "path TICK X Y Z [DX DY DZ]...";
    const auto next = static_cast<Tick>(recording.path.size() + 1);
    if (read_tick(line, 1) != next) throw Error(fmt::format("the path should go on from tick {}", next));
    DVec3 place = glm::round(line.point() / Recording::path_unit);
    DVec3 move{0};
    recording.path.push_back(place * Recording::path_unit);
    while (!line.done()) {
        move += line.point();
        place += move;
        recording.path.push_back(place * Recording::path_unit);
    }
    constexpr double farthest = 1e12; // Metres: more than the fastest body covers in the longest walk.
    if (!(length(recording.path.back()) < farthest)) throw Error("the path is farther away than any level");
}

void read_event(LineReader& line, Recording& recording) {
    line.usage = "event TICK enter|leave|touch|part NAME NAME";
    static constexpr std::array<std::string_view, 4> kinds{"enter", "leave", "touch", "part"};
    const Tick tick = read_tick(line, recording.events.empty() ? 1 : recording.events.back().tick);
    const std::size_t kind = line.one_of(kinds, "event");
    recording.events.push_back({tick, kind % 2 == 0, kind < 2, line.short_name(), line.short_name()});
}

// A string stays readable in the file. Only a backslash, a control character and what is not UTF-8 are escaped.
std::string written_string(std::string_view text) {
    const bool is_utf8 = valid_utf8(text) == text;
    std::string written = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '\n')
            written += "\\n";
        else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_utf8))
            written += fmt::format("\\x{:02x}", byte);
        else
            written.append(c == '"' || c == '\\' ? 2 : 1, c);
    }
    return written + '"';
}

std::string read_string(LineReader& line) {
    const std::string written = line.short_name();
    std::string text;
    for (std::string_view rest = written; !rest.empty();) {
        std::size_t size = 1;
        unsigned byte = static_cast<unsigned char>(rest.front());
        if (rest.starts_with("\\n") || rest.starts_with("\\\\")) {
            size = 2;
            if (rest[1] == 'n') byte = '\n';
        } else if (rest.front() == '\\') {
            size = 4;
            if (rest.size() < size || rest[1] != 'x' ||
                std::from_chars(rest.data() + 2, rest.data() + size, byte, 16).ptr != rest.data() + size)
                throw Error(R"(a backslash in a text must begin \\, \n or \xNN)");
        }
        text += static_cast<char>(byte);
        rest.remove_prefix(size);
    }
    return text;
}

// A field may be infinite, such as a best time before any has been set.
double state_number(std::string_view word) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (word == "inf" || word == "-inf") return word == "inf" ? infinity : -infinity;
    return require_number(word);
}

std::uint64_t read_count(LineReader& line) {
    constexpr double most = 0x1p53; // A double holds every whole number up to here.
    const double count = line.number();
    if (count < 0 || count > most || count != std::floor(count))
        throw Error(fmt::format("{} is not a count; write {}", count, line.usage));
    return static_cast<std::uint64_t>(count);
}

void read_progress(std::string_view word, LineReader& line, PlayProgress& progress) {
    if (word == "start-tick") {
        line.usage = "start-tick TICKS";
        progress.ticks = read_count(line);
    } else if (word == "start-gravity") {
        line.usage = "start-gravity GRAVITY";
        progress.gravity = line.number();
    } else {
        line.usage = "start-touch NAME COLLIDER NAME COLLIDER";
        PlayProgress::ColliderKey first{line.short_name(), static_cast<std::size_t>(read_count(line))};
        PlayProgress::ColliderKey second{line.short_name(), static_cast<std::size_t>(read_count(line))};
        progress.touching.emplace_back(std::move(first), std::move(second));
    }
}

void read_state(LineReader& line, WorldState& state) {
    line.usage = "state NAME [gone] [recipe NAME] [FIELD=NUMBER,...]... [text FIELD TEXT]...";
    const std::string key = line.short_name();
    ObjectState& object = state[key];
    while (!line.done()) {
        std::string_view word = line.word();
        const std::size_t equals = word.find('=');
        if (equals != std::string_view::npos) {
            std::vector<double>& values = object.fields[std::string(word.substr(0, equals))] = {};
            for (std::size_t end = equals; end != std::string_view::npos;) {
                word.remove_prefix(end + 1);
                end = word.find(',');
                values.push_back(state_number(word.substr(0, end)));
            }
        } else if (lower_case(word) == "recipe") {
            object.recipe = line.short_name();
        } else if (lower_case(word) == "text") {
            const std::string name = line.short_name();
            object.texts[name] = read_string(line);
        } else if (lower_case(word) == "gone") {
            if (key == "player") throw Error("the player cannot be gone"); // A Sandbox always has one.
            object.gone = true;
        } else {
            throw Error(quote(word) + " is not FIELD=NUMBER,...");
        }
    }
}

std::string state_text(std::string_view word, const WorldState& state) {
    std::string text;
    for (const auto& [key, object] : state) {
        text += fmt::format("{} {}{}", word, written_name(key), object.gone ? " gone" : "");
        if (!object.recipe.empty()) text += " recipe " + written_name(object.recipe);
        for (const auto& [name, values] : object.fields) text += fmt::format(" {}={}", name, fmt::join(values, ","));
        for (const auto& [name, value] : object.texts)
            text += fmt::format(" text {} {}", written_name(name), written_string(value));
        text += '\n';
    }
    return text;
}
} // namespace

void read_recorded(std::string_view word, LineReader& line, Recording& recording) {
    std::vector<Checkpoint>& checkpoints = recording.checkpoints;
    if (word == "fingerprints") read_fingerprints(line, recording);
    if (word == "start") read_state(line, recording.start);
    if (word == "start-settle") {
        line.usage = "start-settle TICKS";
        recording.settling = static_cast<Tick>(read_count(line));
        if (recording.settling > Recording::most_settling)
            throw Error(fmt::format("bodies settle for at most {} ticks", Recording::most_settling));
    } else if (word.starts_with("start-")) {
        read_progress(word, line, recording.progress);
    }
    if (word == "level-settings") {
        std::vector<SettingValue>& settings = recording.level_settings.emplace();
        while (!line.done()) {
            const std::string_view name = line.word();
            settings.push_back(parse_setting(name, line.word()));
        }
    }
    if (word == "path") read_path(line, recording);
    if (word == "event") read_event(line, recording);
    if (word == "checkpoint") {
        line.usage = "checkpoint TICK HASH";
        checkpoints.push_back(
            {read_tick(line, checkpoints.empty() ? 1 : checkpoints.back().tick + 1), read_hash(line)});
    }
    if (word == "state") {
        if (checkpoints.empty()) throw Error("'state' must follow a checkpoint");
        read_state(line, checkpoints.back().changes);
    }
    if (word == "end") {
        line.usage = "end TICKS";
        if (const Tick ticks = read_tick(line, 0); ticks != std::ssize(recording.path))
            throw Error(fmt::format("the recording has {} ticks of path, not {}", recording.path.size(), ticks));
        recording.complete = true;
    }
}

std::string format_text(int format) {
    return fmt::format("format {}\n", format);
}

std::string fingerprints_text(const Fingerprints& fingerprints) {
    return fmt::format("fingerprints level {:016x} settings {:016x} simulation {:016x}{}\n", fingerprints.level,
                       fingerprints.settings, fingerprints.simulation,
                       fingerprints.bodies ? fmt::format(" bodies {:016x}", *fingerprints.bodies) : "");
}

std::string level_settings_text(std::span<const SettingValue> settings) {
    std::string text = "level-settings";
    for (const SettingValue& value : settings)
        text += fmt::format(" {} {}", setting_names()[static_cast<std::size_t>(value.setting)], setting_text(value));
    return text + '\n';
}

std::string start_text(const WorldState& start, const PlayProgress& progress, Tick settling) {
    std::string text = settling > 0 ? fmt::format("start-settle {}\n", settling) : "";
    text += state_text("start", start);
    if (progress.ticks > 0) text += fmt::format("start-tick {}\n", progress.ticks);
    if (progress.gravity) text += fmt::format("start-gravity {}\n", *progress.gravity);
    for (const auto& [first, second] : progress.touching)
        text += fmt::format("start-touch {} {} {} {}\n", written_name(first.object), first.index,
                            written_name(second.object), second.index);
    return text;
}

std::string path_text(Tick first, std::span<const DVec3> path) {
    if (path.empty()) return {};
    const auto units = [](const DVec3& feet) { return glm::round(feet / Recording::path_unit); };
    const DVec3 start = on_path_grid(path[0]) + 0.0;
    std::string text = fmt::format("path {} {:.4f} {:.4f} {:.4f}", first, start.x, start.y, start.z);
    DVec3 last_move{0};
    for (std::size_t i = 1; i < path.size(); ++i) {
        const DVec3 move = units(path[i]) - units(path[i - 1]);
        const DVec3 change = move - last_move + 0.0;
        text += fmt::format(" {:.0f} {:.0f} {:.0f}", change.x, change.y, change.z);
        last_move = move;
    }
    return text + '\n';
}

std::string event_text(const WalkEvent& event) {
    const char* kind = event.trigger ? (event.enter ? "enter" : "leave") : (event.enter ? "touch" : "part");
    return fmt::format("event {} {} {} {}\n", event.tick, kind, written_name(event.first), written_name(event.second));
}

std::string checkpoint_text(const Checkpoint& checkpoint) {
    return fmt::format("checkpoint {} {:016x}\n", checkpoint.tick, checkpoint.hash) +
           state_text("state", checkpoint.changes);
}

std::string end_text(Tick ticks) {
    return fmt::format("end {}\n", ticks);
}
} // namespace amble::detail
