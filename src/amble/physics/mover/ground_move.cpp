#include "amble/physics/mover/ground_move.hpp"

#include <algorithm>

#include "amble/physics/mover/ground_contact.hpp"
#include "amble/physics/mover/tolerances.hpp"

namespace amble::detail {
namespace {
constexpr int most_slides = 8;          // In one substep. The rest of its move is dropped.
constexpr int most_slips = 3;           // Off steep faces, on the way down to the ground.
constexpr double longest_substep = 0.5; // Radii. A longer move is cut up, so that it strides over no step or gap.
constexpr int most_substeps = 64;       // Of one tick. Past that they grow longer, and are still swept.
constexpr double longest_slip = 1.25;   // Times the move: sliding down a face may deflect it, but not lengthen it more.

// One substep, from one ground contact to the next: across, up any step, and down again.
class GroundMove {
public:
    GroundMove(MoveContext& context, const MoverState& from, const DVec3& move)
        : context_(context), rules_(context.rules), from_(from), move_(move), feet_(from.feet),
          level_(from.ground->level) {}

    void take(bool may_step) {
        slide_along_ground(may_step);
        if (!refused_ && rules_.rolls_over_step) refused_ = refused_ledge(context_, feet_, level_);
        if (refused_) keep_off(*refused_);
        settle();
    }

    // Lowers the body onto the ground. If there is none within a step, it stays where it is and is not grounded.
    void settle() {
        ground_ = same_face_under(context_, feet_, *from_.ground);
        if (!ground_ && !stepped_) ground_ = ground_under(context_, feet_, tolerance::touch, level_);
        if (ground_) return;
        const double run = length(move_);
        const double roll = run * rules_.steepest_rise + tolerance::support;
        const double lowest = context_.snaps ? from_.feet.y - rules_.step - roll : from_.feet.y - tolerance::touch;
        DVec3 feet = feet_;
        std::optional<Ground> ground = descend(feet, lowest);
        if (!ground || length(horizontal(feet - from_.feet)) > run * longest_slip + tolerance::support) return;
        if (from_.feet.y - feet.y > roll && from_.ground->level - ground->level > rules_.step) return;
        feet_ = feet;
        ground_ = ground;
    }

    [[nodiscard]] bool stepped() const { return stepped_; }
    [[nodiscard]] bool grounded() const { return ground_.has_value(); }
    /// How far it got along the move, times the move's length.
    [[nodiscard]] double gain() const { return dot(feet_ - from_.feet, move_); }

    /// Whether it has backed away from a refused ledge that the body had landed right beside.
    [[nodiscard]] bool retreated() const {
        const auto gap_at = [&](const DVec3& feet) {
            return sphere_vs_triangle(context_.body_at(feet), *refused_).gap;
        };
        return refused_ && ground_ && gap_at(from_.feet) < tolerance::touch && gap_at(feet_) > tolerance::touch;
    }

    void apply(MoverState& state) const {
        state.feet = feet_;
        state.ground = ground_;
    }

private:
    // The move keeps its horizontal speed on any slope, and walls turn it within that slope's plane.
    void slide_along_ground(bool may_step) {
        const Ground& ground = *from_.ground;
        DVec3 slope = ground.support == Support::walkable ? ground.contact.normal
                      : ground.support == Support::wedge  ? ground.surface_normal
                                                          : upward(1);
        ClipPlanes walls;
        double left = 1;
        for (int slide = 0; slide < most_slides; ++slide) {
            DVec3 motion = walls.size() == 0 ? move_ * left : walls.along(slope).clip(move_ * left);
            if (length_squared(motion) < tolerance::least_move * tolerance::least_move) return;
            motion.y = -dot(horizontal(slope), motion) / slope.y;
            if (!context_.snaps) motion.y = std::max(motion.y, 0.0);
            const double height = feet_.y;
            const std::optional<SweepHit> hit = context_.advance(feet_, motion);
            level_ += feet_.y - height;
            if (!hit) return;

            left *= 1 - hit->fraction;
            const FacetContact& contact = hit->contact;
            context_.contacts.add(contact_of(contact));
            if (can_roll_onto(context_, contact, level_)) {
                slope = contact.at.normal;
                if (!stepped_) level_ = contact.at.point.y;
            } else if (may_step && step_up(contact)) {
                slope = upward(1);
            } else {
                if (rules_.walkable(contact.at.normal)) refused_ = contact.facet;
                walls.add(contact.at.normal);
                slope = crease_normal(walls).value_or(slope);
            }
        }
    }

    // A ledge over the limit may be met at a walkable angle. The floor has to stay the nearer of the two,
    // or the body would seem to stand on a ledge that it cannot walk onto.
    void keep_off(const Facet& ledge) {
        const Separation at = sphere_vs_triangle(context_.body_at(feet_), ledge);
        const DVec3 out = horizontal(at.normal);
        const double shortfall = 2 * tolerance::touch - at.gap;
        if (shortfall <= 0 || out == DVec3(0)) return;
        DVec3 motion = out * std::min(shortfall / length_squared(out), rules_.radius);
        const DVec3& slope = from_.ground->surface_normal;
        motion.y = std::max(-dot(slope, motion) / slope.y, 0.0);
        context_.advance(feet_, motion);
    }

    // Lifts the feet level with the tread, or as far as the ceiling lets them.
    bool step_up(const FacetContact& contact) {
        const std::optional<Separation> tread = tread_of(context_, contact, level_);
        const double height = feet_.y;
        if (!tread || tread->point.y <= height) return false;
        const DVec3 before = feet_;
        if (contact.at.normal.y < 0) context_.advance(feet_, out_from_under(contact.at, tread->point.y));
        context_.advance(feet_, upward(tread->point.y + tolerance::skin - height));
        if (contact.at.normal.y < 0) context_.advance(feet_, horizontal(before - feet_));
        const bool lifted = feet_.y - height > tolerance::skin;
        stepped_ = stepped_ || feet_.y > height;
        return lifted;
    }

    // A round body tucks itself under a step's nose, and has to go round that to rise.
    [[nodiscard]] DVec3 out_from_under(const Separation& nose, double top) const {
        const DVec3 out = unit_or_zero(horizontal(nose.normal));
        constexpr double least_outward = 0.5; // The cosine of 60 degrees. A flatter underside would lean without end.
        const double lean = -nose.normal.y / std::max(dot(nose.normal, out), least_outward);
        const double overhang = std::max(top - nose.point.y, 0.0) * lean;
        return out * (rules_.radius + tolerance::touch + overhang - dot(feet_ - nose.point, out));
    }

    // At the foot of a steep face, the way down to the ground is along that face.
    std::optional<Ground> descend(DVec3& feet, double lowest) {
        ClipPlanes faces;
        for (int slip = 0; slip < most_slips && feet.y > lowest; ++slip) {
            std::optional<SweepHit> hit = context_.advance(feet, faces.clip(upward(lowest - feet.y)));
            if (!hit) break;
            faces.add(hit->contact.at.normal);
            if (!hit->contact.at.on_face)
                hit->contact.at = sphere_vs_triangle(context_.body_at(feet), hit->contact.facet);
            if (std::optional<Ground> ground = ground_on(hit->contact, feet)) return ground;
        }
        return std::nullopt;
    }

    std::optional<Ground> ground_on(const FacetContact& contact, const DVec3& feet) {
        if (contact.at.gap > tolerance::support || contact.at.normal.y < least_support_y) return std::nullopt;
        if (can_roll_onto(context_, contact, level_)) return walkable_ground(context_, contact);
        if (auto beside = ground_under(context_, feet, tolerance::touch, level_)) return beside;
        // An edge that the body is rolling off holds it only if there is a floor to come down on.
        const bool rising = feet.y > from_.feet.y - tolerance::least_move;
        if (const auto tread = tread_of(context_, contact, rising ? std::optional(level_) : std::nullopt))
            return Ground{contact_of(contact), tread->normal, tread->point.y, Support::step};
        return wedge_under(context_, feet, tolerance::touch);
    }

    MoveContext& context_;
    const MoveRules& rules_;
    const MoverState& from_;
    DVec3 move_;
    DVec3 feet_;
    double level_; ///< Of the floor under the body. A step does not raise it until the body has landed.
    std::optional<Ground> ground_;
    std::optional<Facet> refused_;
    bool stepped_ = false;
};

// A substep that makes no progress is discarded, so a blocked body cannot jitter.
bool finish(const GroundMove& step_move, MoverState& state, const DVec3& move) {
    const double gain = step_move.gain();
    const bool gained = gain > 0 && gain * gain > tolerance::least_move * tolerance::least_move * length_squared(move);
    if (!gained && !step_move.retreated()) return false;
    step_move.apply(state);
    return true;
}

// Returns whether the body moved.
bool take_substep(MoveContext& context, MoverState& state, const DVec3& move) {
    GroundMove step_move(context, state, move);
    step_move.take(true);
    if (!step_move.stepped() || (step_move.grounded() && step_move.gain() > length_squared(move) / 2))
        return finish(step_move, state, move);

    GroundMove level(context, state, move);
    level.take(false);
    return finish(step_move.grounded() && step_move.gain() > level.gain() ? step_move : level, state, move);
}

// Pressing into a corner is the most expensive kind of tick, and players do it for seconds on end.
bool is_still_blocked(const MoveContext& context, const MoverState& state, const DVec3& move) {
    const std::optional<MoveContext::BlockedMove>& last = context.blocked_move;
    return last && last->feet == state.feet && last->move == move && last->epoch == context.facets.epoch() &&
           last->shaft == context.shaft && last->ground == *state.ground;
}
} // namespace

double ground_move(MoveContext& context, MoverState& state, const DVec3& move) {
    const bool untouched = context.contacts.count == 0 && !context.facets.filtering();
    if (untouched && is_still_blocked(context, state, move)) {
        context.contacts = context.blocked_move->contacts;
        stand(context, state);
        return 0;
    }
    const double longest = context.rules.radius * longest_substep;
    const int substeps = length_squared(move) <= longest * longest
                             ? 1
                             : static_cast<int>(std::min<double>(length(move) / longest + 1, most_substeps));
    const DVec3 piece = substeps == 1 ? move : move / static_cast<double>(substeps);
    const std::uint64_t epoch = context.facets.epoch();
    for (int left = substeps - 1; left >= 0; --left) {
        if (!take_substep(context, state, piece)) {
            if (untouched && left == substeps - 1)
                context.blocked_move = {move, state.feet, context.shaft, *state.ground, epoch, context.contacts};
            stand(context, state);
            break;
        }
        if (!state.ground) return static_cast<double>(left) / substeps;
    }
    return 0;
}

void stand(MoveContext& context, MoverState& state) {
    if (still_holds(context, state.feet, *state.ground)) return;
    GroundMove step_move(context, state, DVec3(0));
    step_move.settle();
    step_move.apply(state);
}
} // namespace amble::detail
