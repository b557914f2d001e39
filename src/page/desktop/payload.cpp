#include "page/desktop/payload.hpp"

#include <set>

#include <fmt/format.h>

#include "amble/render/light/stored_light.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/support/error.hpp"
#include "amble/world/components/collider.hpp"
#include "page/desktop/html.hpp"
#include "page/desktop/image_packing.hpp"
#include "page/desktop/writer.hpp"
#include "page/light_codec.hpp"
#include "page/limits.hpp"

namespace amble::page {
namespace {
/// Each scale at which a model is placed has a collision mesh of its own.
std::uint64_t collision_memory(const World& world) {
    std::set<const CollisionMesh*> meshes;
    std::uint64_t bytes = 0;
    world.each<Collider>([&](const Collider& collider) {
        const auto* triangles = std::get_if<TriangleMesh>(&collider.definition().shape);
        if (triangles != nullptr && meshes.insert(triangles->mesh.get()).second)
            bytes += triangles->mesh->memory_bytes();
    });
    return bytes;
}

void require_room(const Gathered& level, const WrittenBundle& written) {
    std::uint64_t pixels = 0;
    for (const auto& image : written.images) pixels += memory_in_page(*image);
    std::uint64_t streams = 0;
    for (const ByteWriter& stream : written.streams) streams += stream.bytes().size();
    const std::uint64_t meshes =
        std::max(written.triangles * memory_a_triangle, streams) + collision_memory(level.start->world());
    const std::uint64_t total = meshes + pixels + level.sound_memory;
    if (total <= most_memory) return;
    constexpr int mebibyte_bits = 20;
    throw Error(level.level,
                fmt::format("is too large for a page: it would take {} MiB of a browser's memory, over the limit "
                            "of {} ({} for {} triangles, {} for images and {} for sounds)",
                            total >> mebibyte_bits, most_memory >> mebibyte_bits, meshes >> mebibyte_bits,
                            written.triangles, pixels >> mebibyte_bits, level.sound_memory >> mebibyte_bits));
}

/// In as much detail as fits in `room` bytes; empty if nothing does.
std::string pack_light(const Sandbox& start, std::uint64_t room) {
    const light::ProbeField field =
        light::light_to_store(frame_of(start.world(), view_from(start.camera().view(1, 1))));
    for (std::size_t dropped = 0; dropped < field.grids.size(); ++dropped) {
        for (const int steps_a_stop : {8, 3}) {
            std::string packed = compress(write_light(field, {steps_a_stop, dropped}));
            if (packed.size() <= room) return packed;
        }
    }
    return {};
}
} // namespace

Payload make_payload(const Gathered& level, const decltype(ImportOptions::progress)& progress) {
    const auto report = [&](std::string_view stage, double done) {
        if (progress) progress(stage, done);
    };
    report("packing meshes", 0);
    const WrittenBundle written = write_bundle(level.bundle);
    require_room(level, written);
    ByteWriter parts;
    parts.put_text(compress(written.streams));
    Payload payload{.mesh_bytes = parts.bytes().size()};

    constexpr std::uint64_t length_bytes = 4; // Before each part.
    const auto allowed =
        static_cast<std::uint64_t>(most_growth * static_cast<double>(level.source_bytes + level.walk_bytes));
    const auto room = [&] {
        const std::uint64_t used = parts.bytes().size() + length_bytes * (written.images.size() + 1);
        return std::max(payload_that_fits(allowed), used) - used;
    };
    report("tracing light", 0.3);
    // Images need the room more, since the page can trace light for itself.
    const std::string light = pack_light(*level.start, written.images.empty() ? room() : room() / 3);
    parts.put_text(light);
    payload.light_bytes = light.size();

    report("packing images", 0.6);
    const PackedImages images = pack_images(written.images, room());
    for (const std::string& file : images.files) parts.put_text(file);
    payload.image_bytes = images.bytes;
    if (images.shrinkage > 1)
        payload.warnings.push_back(
            fmt::format("large images were shrunk to 1/{} of their width, to keep the page small", images.shrinkage));
    payload.bytes = parts.bytes();
    constexpr std::uint64_t trifling = 10'000; // Bytes, beside a runtime of megabytes.
    if (payload.bytes.size() > std::max(payload_that_fits(allowed), trifling))
        payload.warnings.push_back(
            fmt::format("the level adds more than {} times its own size to the page, since its meshes must stay exact",
                        most_growth));
    return payload;
}
} // namespace amble::page
