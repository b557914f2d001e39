#include <stdexcept>

#include "amble/support/error.hpp"
#include "fuzz/subjects.hpp"
#include "page/light_codec.hpp"
#include "page/reader.hpp"

namespace amble::fuzzing {
namespace {
void check_corners(const Model& model) {
    for (const Node& node : model.nodes) {
        if (!node.mesh) continue;
        for (const Primitive& primitive : node.mesh->primitives)
            for (const std::uint32_t index : primitive.indices)
                if (index >= primitive.positions.size()) throw std::logic_error("a corner is no vertex");
    }
}

void refusing_damage(const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find("damaged") == std::string_view::npos)
            throw std::logic_error(error.what());
    }
}
} // namespace

void try_page(std::string_view bytes) {
    refusing_damage([&] {
        for (const page::BundledModel& each : page::read_bundle(bytes).bundle.models) check_corners(*each.model);
    });
    refusing_damage([&] {
        for (const light::Probe& probe : page::read_light(bytes).probes)
            for (const Vec3& face : probe.light)
                if (!is_finite(face)) throw std::logic_error("a probe's light is not finite");
    });
    refusing_damage([&] {
        page::Unpacker unpacker{std::string(bytes)};
        while (unpacker.step()) {
        }
    });
}
} // namespace amble::fuzzing
