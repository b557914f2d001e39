#include "amble/replay/run/conditions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/record/events.hpp"
#include "amble/replay/run/field_check.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/play/find.hpp"

namespace amble::detail {
namespace {
using ConditionKind = Condition::ConditionKind;

constexpr double still_move = 1e-4;     // Metres in a tick.
constexpr double speed_rounding = 1e-6; // Metres a second: a body at exactly the limit is within it.

// In the order of Condition::Kind, and then the words that may come before one.
constexpr auto condition_words = std::to_array<std::string_view>(
    {"at", "inside", "grounded", "airborne", "speed", "still", "entered", "left", "respawned", "clear", "trapped",
     "reachable", "gone", "fell", "field", "not", "never", "object"});

// No word may be added, since stored walks can have it in a name.
constexpr auto words_that_end_a_name =
    std::to_array<std::string_view>({"at", "inside", "grounded", "airborne", "speed", "still", "entered", "left",
                                     "respawned", "clear", "trapped", "reachable", "gone", "not", "never", "object"});

DVec3 point_in(const Condition& condition, std::size_t first) {
    return {condition.numbers[first], condition.numbers[first + 1], condition.numbers[first + 2]};
}

void read_numbers(LineReader& line, Condition& condition, std::size_t count, std::string_view usage) {
    line.usage = usage;
    for (std::size_t i = 0; i < count; ++i) condition.numbers[i] = line.number();
}

void read_operands(LineReader& line, Condition& condition) {
    const ConditionKind kind = condition.kind;
    if (kind == ConditionKind::field) return read_field_test(line, condition);
    if (kind == ConditionKind::at) read_numbers(line, condition, 4, "at X Y Z TOLERANCE");
    if (kind == ConditionKind::inside) read_numbers(line, condition, 6, "inside X0 Y0 Z0 X1 Y1 Z1");
    if (kind == ConditionKind::speed) read_numbers(line, condition, 2, "speed MIN MAX");
    if (kind == ConditionKind::entered || kind == ConditionKind::left || kind == ConditionKind::reachable)
        condition.other = line.name();

    if (kind == ConditionKind::at && condition.numbers[3] < 0) throw Error("a tolerance cannot be negative");
    if (kind == ConditionKind::speed && condition.numbers[0] > condition.numbers[1])
        throw Error("MIN is greater than MAX");
    const bool for_any = kind == ConditionKind::at || kind == ConditionKind::inside || kind == ConditionKind::entered ||
                         kind == ConditionKind::left;
    if (!for_any && (kind == ConditionKind::gone) == condition.object.empty())
        throw Error(kind == ConditionKind::gone ? "write: object NAME gone"
                                                : "an object can be at, inside, entered, left or gone");
}

bool is_there(const Condition& condition, const DVec3& position) {
    if (condition.kind == ConditionKind::at) return distance(position, point_in(condition, 0)) <= condition.numbers[3];
    DBounds box;
    box.add(point_in(condition, 0));
    box.add(point_in(condition, 3));
    return box.contains(position);
}

bool have_met(const Condition& condition, const Sandbox& sandbox, const History& history) {
    const auto& others = history.named.at(condition.other);
    return std::ranges::any_of(history.meetings, [&](const History::Meeting& meeting) {
        const bool by_subject = condition.object.empty() ? meeting.subject == sandbox.player().object().id()
                                                         : history.named.at(condition.object).contains(meeting.subject);
        return by_subject && meeting.enter == (condition.kind == ConditionKind::entered) &&
               others.contains(meeting.other);
    });
}

double speed_of(const History& history) {
    return length(horizontal(history.last_move)) * ticks_per_second;
}

// Of several objects with one name, any will do.
bool holds(const Condition& condition, const Sandbox& sandbox, const History& history) {
    const Mover& mover = sandbox.player().mover();
    const SearchCheck& search = history.search_check;
    const auto any_object = [&](auto&& test) {
        return std::ranges::any_of(history.named.at(condition.object),
                                   [&](const auto& entry) { return entry.second && test(*entry.second); });
    };
    switch (condition.kind) {
    case ConditionKind::at:
    case ConditionKind::inside:
        if (condition.object.empty()) return is_there(condition, mover.feet());
        return any_object([&](const GameObject& object) { return is_there(condition, object.world_position()); });
    case ConditionKind::grounded: return mover.grounded();
    case ConditionKind::airborne: return !mover.grounded();
    case ConditionKind::speed:
        return speed_of(history) >= condition.numbers[0] - speed_rounding &&
               speed_of(history) <= condition.numbers[1] + speed_rounding;
    case ConditionKind::still: return length(history.last_move) < still_move;
    case ConditionKind::entered:
    case ConditionKind::left: return have_met(condition, sandbox, history);
    case ConditionKind::respawned: return history.respawned;
    case ConditionKind::fell: return history.fell;
    case ConditionKind::clear: return !penetration_of(sandbox.player());
    case ConditionKind::trapped: return search.is_trapped ? search.is_trapped(sandbox) : !condition.negated;
    case ConditionKind::reachable:
        return search.can_reach ? search.can_reach(sandbox, condition.other) : !condition.negated;
    case ConditionKind::field: break;
    case ConditionKind::gone: return !any_object([](const GameObject& object) { return object.active(); });
    }
    return false;
}

bool can_be_met(const GameObject& object) {
    return object.get<Collider>() != nullptr ||
           std::ranges::any_of(object.children(), [](const auto& child) { return can_be_met(*child); });
}

// Triggers always make events, and so does the player with all but static meshes. Other pairs have to be asked to.
void ask_for_events(const Condition& condition, const History& history) {
    const auto each_collider = [&](const std::string& name, const std::function<void(Collider&)>& visit) {
        for (const auto& [id, object] : history.named.at(name))
            if (object) ColliderAccess::each_below(*object, visit);
    };
    bool has_solid = false;
    each_collider(condition.other, [&](const Collider& collider) {
        has_solid = has_solid || !collider.is_trigger();
        if (condition.object.empty() && std::holds_alternative<TriangleMesh>(collider.placed().shape))
            ColliderAccess::report_everything(collider);
    });
    if (has_solid && !condition.object.empty()) each_collider(condition.object, ColliderAccess::report_everything);
}

std::string state_of(const Condition& condition, const Sandbox& sandbox, const History& history) {
    if (condition.object.empty()) {
        const Mover& mover = sandbox.player().mover();
        return fmt::format("the feet are at {}, {}, moving at {:.3f} m/s{}", point_text(mover.feet()),
                           mover.grounded() ? "grounded" : "airborne", speed_of(history),
                           history.respawned ? ", after a respawn" : "");
    }
    for (const auto& [id, object] : history.named.at(condition.object))
        if (object) return fmt::format("{} is at {}", quote(object->name()), point_text(object->world_position()));
    return quote(condition.object) + " is gone";
}
} // namespace

Condition read_condition(LineReader& line) {
    Condition condition{.text = std::string(line.statement())};
    for (;;) {
        const std::size_t index = line.one_of(condition_words, "condition");
        if (index <= static_cast<std::size_t>(ConditionKind::field)) {
            condition.kind = static_cast<ConditionKind>(index);
            break;
        }
        if (condition_words[index] == "object")
            condition.object = line.name(words_that_end_a_name);
        else
            condition.negated = !condition.negated;
        // 'expect never airborne' would seem to check the past, and check only the present.
        const std::string next = line.peek();
        if (condition_words[index] == "never" && next != "entered" && next != "left" && next != "respawned" &&
            next != "fell")
            throw Error(
                "'never' goes with entered, left, respawned or fell; for the rest, use 'always not' before a hold");
    }
    read_operands(line, condition);
    return condition;
}

void History::find_names(const Walk& walk, const Sandbox& sandbox) {
    const World& world = sandbox.world();
    for (const Condition& condition : walk.conditions)
        for (const std::string& name : {condition.object, condition.other})
            if (!name.empty()) named[name];
    for (auto& [name, objects] : named)
        for (GameObject* object : objects_named(world, name)) objects.emplace(object->id(), *object);
    for (const Condition& condition : walk.conditions)
        if (condition.kind == ConditionKind::entered || condition.kind == ConditionKind::left)
            ask_for_events(condition, *this);
}

void History::note_events(const World& world) {
    const auto is_named = [&](const GameObject& object) {
        return std::ranges::any_of(named, [&](const auto& entry) { return entry.second.contains(object.id()); });
    };
    std::vector<std::pair<ObjectId, ObjectId>> parted;
    const auto note = [&](const GameObject& subject, const GameObject& other, bool enter) {
        if (!is_named(other)) return;
        touching[{subject.id(), other.id()}] += enter ? 1 : -1;
        if (enter)
            meetings.insert({subject.id(), other.id(), true});
        else
            parted.emplace_back(subject.id(), other.id());
    };
    each_event(world, [&](const GameObject& first, const GameObject& second, bool enter, bool /*trigger*/) {
        for (const GameObject* a = &first; a->parent() != nullptr; a = a->parent())
            for (const GameObject* b = &second; b->parent() != nullptr; b = b->parent()) {
                note(*a, *b, enter);
                note(*b, *a, enter);
            }
    });
    for (const auto& pair : parted)
        if (touching.at(pair) <= 0) meetings.insert({pair.first, pair.second, false});
}

std::optional<std::string> why_not(const Condition& condition, const Sandbox& sandbox, const History& history) {
    // A misspelt name must not make 'never entered' pass.
    for (const std::string* name : {&condition.object, &condition.other})
        if (!name->empty() && history.named.at(*name).empty()) return no_such_object(*name, sandbox.world());
    if (condition.kind == ConditionKind::field) return why_field_fails(condition, history.named.at(condition.object));
    // Nor must the name of something that makes no events, such as a goal.
    if (condition.kind == ConditionKind::entered || condition.kind == ConditionKind::left) {
        const auto inert = [](const auto& entry) { return entry.second && !can_be_met(*entry.second); };
        if (!have_met(condition, sandbox, history) && std::ranges::all_of(history.named.at(condition.other), inert))
            return quote(condition.other) + " has no collider, so nothing can enter or leave it";
    }
    try {
        if (holds(condition, sandbox, history) != condition.negated) return std::nullopt;
    } catch (const InconclusiveSearch& doubt) {
        return std::string("the search cannot tell, since ") + doubt.what();
    }
    return state_of(condition, sandbox, history);
}
} // namespace amble::detail
