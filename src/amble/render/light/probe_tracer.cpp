#include "amble/render/light/probe_tracer.hpp"

#include <algorithm>
#include <numbers>

#include "amble/geometry/random.hpp"
#include "amble/model/color.hpp"

namespace amble::light {
namespace {
constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float endless = 1e9f;        // Metres.
constexpr float off_surface = 0.003f;  // Metres; more than the rounding of a hit two kilometres from the origin.
constexpr std::size_t most_lamps = 24; // That light what one probe sees.

Vec3 direction_from(const Vec2& point) {
    const float height = 1 - 2 * point.x;
    const float radius = std::sqrt(std::max(1 - height * height, 0.0f));
    return {radius * std::cos(2 * half_turn * point.y), height, radius * std::sin(2 * half_turn * point.y)};
}

template <class Value>
void add_from(std::array<Value, 6>& faces, const Vec3& direction, const Value& value) {
    for (int axis = 0; axis < 3; ++axis)
        faces[2 * axis + (direction[axis] < 0 ? 1 : 0)] += value * std::abs(direction[axis]);
}

class ProbeTracer {
public:
    ProbeTracer(const RayScene& scene, const Lighting& lighting, const ProbeField& field, const Vec3& position)
        : scene_(scene), lighting_(lighting), field_(field), position_(position) {
        choose_lamps();
    }

    RaySums trace(std::uint64_t seed, int first, int count) {
        const Vec3 shift = Random(seed).in_cube(0.5) + 0.5;
        const auto point = [&](int i) {
            const auto index = static_cast<std::uint32_t>(first + i);
            return glm::fract(Vec3(spread_point(index), static_cast<float>(index * 0x9E3779B9U) * 0x1p-32f) + shift);
        };
        random_ = Random(seed + first + 1);
        const int emitter_rays = scene_.has_emitters() ? count / 4 : 0;
        ray_density_ = static_cast<float>(count) / (4 * half_turn);
        emitter_rays_ = static_cast<float>(emitter_rays);
        for (int i = 0; i < count; ++i) follow(direction_from(point(i)), point(i).z);

        AmbientCube aimed{};
        for (int i = 0; i < emitter_rays; ++i) aim_at_emitter(point(i), aimed);
        for (const Sun& sun : lighting_.other_suns)
            add_from(aimed, sun.direction, sun.color * scene_.transmittance({position_, sun.direction, endless}));
        for (std::size_t face = 0; face < aimed.size(); ++face) sums_.fresh[face] += aimed[face] * sums_.weights[face];
        return sums_;
    }

private:
    struct NearLamp {
        const Lamp* lamp;
        Vec3 position;
        float rank;
    };

    void choose_lamps() {
        constexpr float room_area = 16; // Square metres; what a probe sees is about this far from it, squared.
        for (const Lamp& lamp : lighting_.lamps) {
            const Vec3 position(lamp.position - scene_.origin());
            lamps_.push_back(
                {&lamp, position, luminance(lamp.color) / (length_squared(position - position_) + room_area)});
        }
        if (lamps_.size() <= most_lamps) return;
        std::ranges::nth_element(lamps_, lamps_.begin() + most_lamps, std::greater{}, &NearLamp::rank);
        lamps_.resize(most_lamps);
    }

    /// The samples for each steradian that find an emitter, by chance or by aim: Veach's balance heuristic.
    [[nodiscard]] float combined_density(float area_density, float distance, float cosine) const {
        return ray_density_ + emitter_rays_ * area_density * distance * distance / std::max(std::abs(cosine), 1e-4f);
    }

    void aim_at_emitter(const Vec3& random, AmbientCube& light) const {
        const EmitterPoint emitter = scene_.pick_emitter(random);
        const float distance = glm::distance(emitter.position, position_);
        if (distance <= off_surface) return;
        const Vec3 direction = (emitter.position - position_) / distance;
        const float density = combined_density(emitter.density, distance, glm::dot(direction, emitter.normal));
        const Vec3 passed = scene_.transmittance({position_, direction, distance - off_surface});
        add_from(light, direction, emitter.emission * passed / (half_turn * density));
    }

    /// Follows one ray through any glass and leaves.
    void follow(const Vec3& direction, float random) {
        constexpr int most_layers = 8;
        Vec3 fresh{0};
        Vec3 bounced{0};
        Vec3 passed{1};
        float distance = 0;
        for (int layer = 0; layer < most_layers && luminance(passed) > 0.01f; ++layer) {
            const std::optional<SurfaceHit> hit =
                scene_.first_hit({position_ + direction * distance, direction, endless});
            if (!hit) {
                fresh += passed * sky_light(lighting_.sky, direction);
                if (direction.y > 0) sums_.to_sky += luminance(passed);
                break;
            }
            distance += hit->distance;
            if (hit->emission != Vec3(0)) {
                const float density =
                    combined_density(hit->emitter_density, distance, glm::dot(direction, hit->normal));
                fresh += passed * hit->emission * (ray_density_ / density);
            }
            if (hit->reflected != Vec3(0)) {
                const Vec3 point = position_ + direction * distance + hit->normal * off_surface;
                const auto known =
                    field_.light_at(DVec3(point) + scene_.origin(), hit->normal, -direction * hit->distance, random_);
                fresh +=
                    passed * hit->reflected * (sunlight(point, hit->normal) + lamplight(point, hit->normal, random));
                bounced += passed * hit->reflected * (known ? *known : sky_light(lighting_.sky, hit->normal));
            }
            passed *= hit->passed;
            distance += off_surface;
        }

        add_from(sums_.fresh, direction, fresh);
        add_from(sums_.bounced, direction, bounced);
        add_from(sums_.weights, direction, 1.0f);
        const double seen = luminance(fresh + bounced);
        sums_.luminance += seen;
        sums_.luminance_squared += seen * seen;
        sums_.upward += direction.y > 0 ? 1 : 0;
        ++sums_.rays;
    }

    [[nodiscard]] Vec3 sunlight(const Vec3& point, const Vec3& normal) const {
        const Vec3 to_sun(lighting_.sun.direction);
        const float facing = glm::dot(normal, to_sun);
        if (facing <= 0 || lighting_.sun.color == Vec3(0)) return Vec3(0);
        return lighting_.sun.color * facing * scene_.transmittance({point, to_sun, endless});
    }

    /// Tests two of the lamps for shadows. The chances go by the square root of their light, since the strongest
    /// may well be behind a wall.
    [[nodiscard]] Vec3 lamplight(const Vec3& point, const Vec3& normal, float random) const {
        std::array<float, most_lamps> strengths; // NOLINT(*-member-init)
        std::array<float, most_lamps> chances;   // NOLINT(*-member-init)
        float total = 0;
        for (std::size_t i = 0; i < lamps_.size(); ++i) {
            const Vec3 offset = point - lamps_[i].position;
            const float facing = -glm::dot(normal, offset);
            strengths[i] = facing > 0 ? lamps_[i].lamp->falloff(offset) * facing / glm::length(offset) : 0;
            total += chances[i] = std::sqrt(strengths[i] * luminance(lamps_[i].lamp->color));
        }
        Vec3 light{0};
        if (!(total > 0)) return light;
        constexpr float picks = 2;
        float passed_over = random;
        for (std::size_t i = 0; i < lamps_.size(); ++i) {
            const float expected = picks * chances[i] / total;
            const bool is_picked = std::floor(passed_over + expected) > std::floor(passed_over);
            passed_over += expected;
            if (!is_picked) continue;
            const Vec3 to_lamp = lamps_[i].position - point;
            const Vec3 passed = scene_.transmittance({point, to_lamp, 1 - Lamp::bulb_radius / glm::length(to_lamp)});
            light += lamps_[i].lamp->color * passed * (strengths[i] / std::min(expected, 1.0f));
        }
        return light;
    }

    const RayScene& scene_;
    const Lighting& lighting_;
    const ProbeField& field_;
    Vec3 position_;
    std::vector<NearLamp> lamps_;
    float ray_density_ = 0;
    float emitter_rays_ = 0;
    Random random_;
    RaySums sums_;
};
} // namespace

void RaySums::add(const RaySums& other) {
    for (std::size_t face = 0; face < fresh.size(); ++face) {
        fresh[face] += other.fresh[face];
        bounced[face] += other.bounced[face];
        weights[face] += other.weights[face];
    }
    upward += other.upward;
    to_sky += other.to_sky;
    luminance += other.luminance;
    luminance_squared += other.luminance_squared;
    rays += other.rays;
}

RaySums trace_probe(const RayScene& scene, const Lighting& lighting, const ProbeField& field, const Vec3& position,
                    std::uint64_t seed, int first, int count) {
    return ProbeTracer(scene, lighting, field, position).trace(seed, first, count);
}
} // namespace amble::light
