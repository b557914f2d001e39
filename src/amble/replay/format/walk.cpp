#include "amble/replay/format/walk.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/physics/mover/mover.hpp"
#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/run/conditions.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
using detail::LineReader;
using Verb = Statement::Verb;

constexpr double default_goto_seconds = 30;
constexpr double default_route_seconds = 600;
constexpr double widest_angle = 1e9; // Degrees: far more than anyone turns, and finite as a float.

// The verbs first, in the order of Statement::Verb.
const std::vector<std::string_view>& statement_words() {
    static const std::vector<std::string_view> words = [] {
        std::vector<std::string_view> all{"spawn", "look",   "launch", "stick", "change", "hold",
                                          "goto",  "expect", "always", "axis",  "follow", "route",
                                          "level", "set",    "format", "scene", "compare"};
        all.insert(all.end(), detail::recorded_words.begin(), detail::recorded_words.end());
        return all;
    }();
    return words;
}

// It accepts "1,5" too, so that the parser can report the decimal comma.
bool looks_like_a_number(std::string_view word) {
    return word.find_first_not_of("0123456789+-.,e") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos && word.front() != 'e';
}

class WalkParser {
public:
    WalkParser(Walk& walk, const NamedInputs& inputs) : walk_(walk), inputs_(inputs) {
        for (const NamedAction& action : inputs.actions) keys_.emplace_back(action.name);
    }

    void read_line(std::string_view text, std::size_t number) {
        LineReader line(text);
        if (line.done()) return;
        number_ = number;
        const std::size_t index = line.one_of(statement_words(), "statement");
        const std::string_view word = statement_words()[index];
        if (index <= static_cast<std::size_t>(Verb::route))
            walk_.statements.push_back(read_statement(static_cast<Verb>(index), line));
        else if (word == "level")
            read_level(line);
        else if (word == "format")
            read_format(line);
        else if (word == "scene")
            read_scene(line);
        else if (word == "set")
            read_set(line);
        else if (word == "compare")
            read_compare(line);
        else if (word == "took")
            read_took(line);
        else if (word == "steer")
            read_steer(line);
        else
            detail::read_recorded(word, line, walk_.recording);
        line.finish();
        begun_ = true;
    }

    void finish() const {
        if (waiting_always_ != 0)
            throw Error(walk_.path, waiting_always_, "'always' needs a hold, a goto, a route or a follow after it");
    }

private:
    void read_format(LineReader& line) {
        line.usage = "format VERSION";
        const double version = line.number();
        if (version > Walk::newest_format)
            throw Error(fmt::format("format {} is newer than this amble, which reads up to format {}; update amble",
                                    version, Walk::newest_format));
        if (version < 1 || version != std::floor(version)) throw Error(fmt::format("there is no format {}", version));
        if (begun_ && version != walk_.format)
            throw Error(walk_.format == 1 ? fmt::format("'format {}' must be the first statement", version)
                                          : fmt::format("the walk began as format {}; remove this line", walk_.format));
        walk_.format = static_cast<int>(version);
    }

    void read_level(LineReader& line) {
        line.usage = "level PATH";
        if (walk_.level_line != 0) throw Error(fmt::format("the level was already given on line {}", walk_.level_line));
        walk_.level = line.name();
        walk_.level_line = number_;
    }

    void read_scene(LineReader& line) {
        line.usage = "scene NAME";
        if (!walk_.scene.empty()) throw Error("the scene was already given");
        walk_.scene = line.name();
    }

    void read_keys(LineReader& line, Statement& hold) const {
        while (!line.done()) {
            const std::size_t index = line.one_of(keys_, "key");
            if (index < key_names().size())
                hold.keys.set(static_cast<Key>(index));
            else
                inputs_.set_action(hold.actions, keys_[index]);
        }
    }

    void read_axis(LineReader& line, Statement& statement) const {
        statement.axis = lower_case(line.short_name());
        static_cast<void>(inputs_.axis({}, statement.axis)); // Throws if there is no such axis.
        statement.numbers.x = line.number();
        if (std::abs(statement.numbers.x) > 1) throw Error("an axis goes from -1 to 1");
    }

    static SettingValue read_setting(LineReader& line) {
        const std::string_view name = line.word();
        if (line.done()) throw Error("a name or a value is missing; write " + std::string(line.usage));
        return parse_setting(name, line.word());
    }

    void read_set(LineReader& line) {
        line.usage = "set NAME VALUE";
        if (ticks_ > 0) throw Error("'set' must come before the first tick; 'change' alters a setting in play");
        walk_.settings.push_back(read_setting(line));
    }

    Tick count_ticks(double seconds) {
        if (seconds < 0) throw Error("a time cannot be negative");
        const double ticks = std::round(seconds * ticks_per_second);
        if (ticks > static_cast<double>(Walk::most_ticks - ticks_))
            throw Error(fmt::format("the walk is longer than the limit of {} ticks", Walk::most_ticks));
        ticks_ += static_cast<Tick>(ticks);
        waiting_always_ = 0;
        return static_cast<Tick>(ticks);
    }

    static DVec3 bounded(const DVec3& numbers, double most, std::string_view what) {
        if (length(numbers) > most) throw Error(fmt::format("{} must be at most {:.0f}", what, most));
        return numbers;
    }

    // A name may be several words, but one that ends in a number must be in quotes.
    void read_journey(LineReader& line, Statement& statement) {
        const auto is_number = [&] { return !line.done() && looks_like_a_number(line.peek()); };
        const auto is_sprint = [&] { return statement.verb == Verb::go_to && line.peek() == "sprint"; };
        if (line.done() || is_number()) {
            statement.numbers = bounded(line.point(), Mover::farthest, "the distance from the origin");
        } else {
            statement.goal = line.short_name();
            while (!line.done() && !is_number() && !is_sprint()) statement.goal.append(" ").append(line.word());
        }
        const auto read_sprint = [&] {
            if (!is_sprint()) return;
            line.word();
            statement.keys.set(Key::sprint);
        };
        read_sprint();
        const double usual = statement.verb == Verb::go_to ? default_goto_seconds : default_route_seconds;
        statement.ticks = count_ticks(line.done() ? usual : line.number());
        read_sprint();
    }

    static double read_tolerance(LineReader& line, double least) {
        const double metres = line.number();
        if (metres < least || metres > Comparing::most_tolerance)
            throw Error(fmt::format("the tolerance must be from {} to {} metres", least, Comparing::most_tolerance));
        return metres;
    }

    void read_compare(LineReader& line) {
        line.usage = "compare ticks [METRES], compare follow [METRES], or compare everything";
        static constexpr std::array<std::string_view, 3> ways{"ticks", "follow", "everything"};
        const std::string_view way = ways[line.one_of(ways, "way to compare")];
        Comparing& comparing = walk_.comparing;
        if (way == "everything") {
            comparing.everything = true;
            return;
        }
        if (compare_line_ != 0) throw Error(fmt::format("line {} has already said how to compare", compare_line_));
        compare_line_ = number_;
        comparing.follow = way == "follow";
        if (!line.done())
            comparing.tolerance = read_tolerance(line, comparing.follow ? Comparing::least_follow_tolerance : 0);
    }

    // The file's name may be several words. It ends with a word that has an extension, or before a number or an option.
    static std::string read_path_name(LineReader& line, std::span<const std::string_view> options) {
        std::string name = line.short_name();
        const auto is_whole = [&] { return lower_case(name).ends_with(".csv"); };
        const bool ends_later = !is_whole() && lower_case(line.statement()).find(".csv") != std::string::npos;
        while (!line.done() && !is_whole() &&
               (ends_later || !(looks_like_a_number(line.peek()) || std::ranges::count(options, line.peek()) > 0)))
            name.append(" ").append(line.word());
        return name;
    }

    void read_follow(LineReader& line, Statement& statement) {
        static constexpr std::array<std::string_view, 7> options{"unity",  "unreal", "feet", "centre",
                                                                 "center", "eye",    "scale"};
        PathFile file{read_path_name(line, options)};
        std::optional<double> tolerance;
        while (!line.done()) {
            if (looks_like_a_number(line.peek()) && !tolerance) {
                tolerance = read_tolerance(line, Comparing::least_follow_tolerance);
                continue;
            }
            const std::string_view option = options[line.one_of(options, "option")];
            if (option == "unity" || option == "unreal") {
                if (file.axes != PathFile::Axes::amble) throw Error("the axes are Unity's or Unreal's, not both");
                file.axes = option == "unity" ? PathFile::Axes::unity : PathFile::Axes::unreal;
            } else if (option == "scale") {
                file.scale = line.number();
                if (!(*file.scale >= 1e-6 && *file.scale <= 1e6)) throw Error("the scale must be from 1e-6 to 1e6");
            } else {
                if (file.point != BodyPoint::feet) throw Error("the positions are of one point: feet, centre or eye");
                file.point = option == "feet" ? BodyPoint::feet : option == "eye" ? BodyPoint::eye : BodyPoint::centre;
            }
        }
        statement.numbers.x = tolerance.value_or(Comparing::follow_tolerance);
        statement.ticks = count_ticks(tick_seconds);
        statement.file = std::make_shared<const PathFile>(std::move(file));
    }

    void read_took(LineReader& line) {
        line.usage = "took TICKS";
        if (walk_.statements.empty() || !walk_.statements.back().travels())
            throw Error("'took' must follow a goto or a follow");
        const double ticks = line.number();
        if (!(ticks >= 0 && ticks <= Walk::most_ticks)) throw Error("the number of ticks is out of range");
        walk_.statements.back().took = static_cast<Tick>(ticks);
    }

    void read_steer(LineReader& line) {
        line.usage = "steer TICKS YAW PITCH [KEY...]";
        if (walk_.statements.empty() || walk_.statements.back().verb != Verb::route)
            throw Error("'steer' must follow a route");
        const double ticks = line.number();
        if (!(ticks >= 1 && ticks <= Walk::most_ticks)) throw Error("the number of ticks is out of range");
        const Vec3 look = bounded({line.number(), line.number(), 0}, widest_angle, "an angle");
        Statement keys{};
        read_keys(line, keys);
        walk_.statements.back().stretches.push_back({static_cast<Tick>(ticks), keys.keys, look.x, look.y});
    }

    Statement read_statement(Verb verb, LineReader& line) {
        static constexpr std::array usages{"spawn X Y Z",
                                           "look YAW [PITCH]",
                                           "launch VX VY VZ",
                                           "stick FORWARD RIGHT",
                                           "change NAME VALUE",
                                           "hold SECONDS [KEY...]",
                                           "goto X Y Z [SECONDS] [sprint], or goto NAME",
                                           "expect CONDITION",
                                           "always CONDITION",
                                           "axis NAME VALUE",
                                           "follow FILE [METRES] [unity|unreal] [centre|eye] [scale FACTOR]",
                                           "route X Y Z [SECONDS], or route NAME [SECONDS]"};
        line.usage = usages[static_cast<std::size_t>(verb)];
        Statement statement{verb, number_};
        switch (verb) {
        case Verb::spawn:
            statement.numbers = bounded(line.point(), Mover::farthest, "the distance from the origin");
            break;
        case Verb::launch: statement.numbers = bounded(line.point(), Mover::fastest, "the speed"); break;
        case Verb::look:
            statement.numbers = bounded({line.number(), line.done() ? 0 : line.number(), 0}, widest_angle, "an angle");
            if (std::abs(statement.numbers.y) > 90) throw Error("the pitch must be from -90 to 90");
            break;
        case Verb::stick:
            statement.numbers = {line.number(), line.number(), 0};
            if (std::abs(statement.numbers.x) > 1 || std::abs(statement.numbers.y) > 1)
                throw Error("a stick goes from -1 to 1");
            break;
        case Verb::change:
            statement.change = read_setting(line);
            if (is_fixed_at_load(statement.change.setting))
                throw Error(std::string(setting_names()[static_cast<std::size_t>(statement.change.setting)]) +
                            " cannot change in play");
            break;
        case Verb::hold:
            statement.ticks = count_ticks(line.number());
            read_keys(line, statement);
            break;
        case Verb::axis: read_axis(line, statement); break;
        case Verb::follow: read_follow(line, statement); break;
        case Verb::go_to:
        case Verb::route: read_journey(line, statement); break;
        case Verb::always: waiting_always_ = number_; [[fallthrough]];
        case Verb::expect:
            statement.condition = walk_.conditions.size();
            walk_.conditions.push_back(detail::read_condition(line));
            walk_.conditions.back().line = number_;
            if (verb == Verb::always && walk_.conditions.back().needs_search())
                throw Error("a search is too slow for every tick; use 'expect'");
            break;
        }
        return statement;
    }

    Walk& walk_;
    const NamedInputs& inputs_;
    std::vector<std::string_view> keys_{key_names().begin(), key_names().end()}; ///< And then the game's actions.
    std::size_t number_ = 0;
    std::size_t waiting_always_ = 0;
    std::size_t compare_line_ = 0;
    Tick ticks_ = 0;
    bool begun_ = false; ///< Whether a statement has been read.
};

// A crash can leave half a line at the end of a live recording, and half a number would be misread.
bool is_torn(const Walk& walk, std::string_view line, std::string_view rest) {
    const bool unfinished = rest.empty() && !walk.text.ends_with('\n') && !walk.text.ends_with('\r');
    if (!unfinished || !walk.recording.fingerprints || walk.recording.complete) return false;
    return lower_case(trim(line)) != trim(detail::end_text(std::ssize(walk.recording.path)));
}

std::filesystem::path find_named_file(const Walk& walk, std::size_t line, const std::string& typed,
                                      std::string_view what) {
    try {
        if (const auto found = find_path(walk.path.parent_path(), typed)) return *found;
    } catch (const Error& error) {
        throw Error(walk.path, line, error.what());
    }
    throw Error(walk.path, line,
                fmt::format("the {} is missing: there is no {}", what, (walk.path.parent_path() / typed).string()));
}
} // namespace

const Statement* Walk::first_spawn() const {
    for (const Statement& statement : statements) {
        if (statement.verb == Verb::spawn) return &statement;
        if (statement.ticks > 0 || statement.verb == Verb::launch) break;
    }
    return nullptr;
}

bool Walk::begins_on_a_path() const {
    const auto first = std::ranges::find_if(statements, [](const Statement& statement) {
        return statement.ticks > 0 || statement.verb == Verb::spawn || statement.verb == Verb::launch;
    });
    return first != statements.end() && first->verb == Verb::follow && recording.start.empty();
}

Walk read_walk(const std::filesystem::path& path, const NamedInputs& inputs) {
    return parse_walk(read_file(path, Walk::most_bytes), path, inputs);
}

Walk parse_walk(std::string bytes, const std::filesystem::path& path, const NamedInputs& inputs) {
    Walk walk{.path = path, .text = decode_text(std::move(bytes))};
    if (walk.text.starts_with("version https://git-lfs")) throw Error(path, "is a Git LFS pointer; run 'git lfs pull'");
    if (std::string_view first = walk.text; take_line(first).find('\0') != std::string_view::npos)
        throw Error(path, "is not text, so it is no walk file; a level goes after --level");
    WalkParser parser(walk, inputs);
    std::string_view rest = walk.text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = take_line(rest);
        if (is_torn(walk, line, rest)) {
            walk.text.resize(walk.text.size() - line.size());
            break;
        }
        try {
            parser.read_line(line, number);
        } catch (const Error& error) {
            throw Error(path, number, error.what());
        }
    }
    parser.finish();

    if (!walk.recording.empty() && !walk.recording.complete)
        walk.warnings.push_back(
            fmt::format("{}: the recording was cut short after {} ticks", path.string(), walk.recording.path.size()));
    if (walk.recording.path.empty() && walk.conditions.empty() &&
        std::ranges::none_of(walk.statements, &Statement::travels))
        walk.warnings.push_back(path.string() + ": checks nothing; add an 'expect', or record it with --update");
    return walk;
}

std::filesystem::path find_level(const Walk& walk) {
    if (walk.level.empty()) throw Error(walk.path, "names no level; add 'level PATH', or give --level");
    return find_named_file(walk, walk.level_line, walk.level, "level");
}

std::filesystem::path find_path_file(const Walk& walk, const Statement& follow) {
    return find_named_file(walk, follow.line, follow.file->name, "path");
}
} // namespace amble
