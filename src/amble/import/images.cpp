#include "amble/import/images.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include "amble/import/stages.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
constexpr int channels = 4;

// The request for `key`, and whether it is new.
std::pair<DraftImage&, bool> request(Draft& draft, const std::string& key, const std::string& name) {
    const auto [place, added] = draft.image_by_key.try_emplace(key, draft.images.size());
    if (added) draft.images.push_back({.image = std::make_shared<Image>(Image{.name = name})});
    return {draft.images[place->second], added};
}

const std::uint8_t* data_of(const std::string& bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::size_t decoded_size(const Image& image) {
    return std::size_t{channels} * static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
}

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF");
}

std::string format_fault(std::string_view bytes) {
    const auto unread = [](std::string_view format) {
        return fmt::format("is {}, which amble does not read; convert it to PNG, JPEG or WebP", format);
    };
    if (bytes.starts_with("\xABKTX")) return unread("KTX (Basis Universal)");
    if (bytes.starts_with("DDS ")) return unread("DDS");
    if (bytes.starts_with("II*") || bytes.starts_with(std::string_view("MM\0*", 4))) return unread("TIFF");
    return "is damaged, or is not PNG, JPEG, WebP, TGA, BMP or GIF";
}

// Gets the bytes and reads the size from their header. Returns the fault, if any.
std::string measure(DraftImage& wanted) {
    try {
        if (!wanted.file.empty()) wanted.bytes = read_file(wanted.file, std::numeric_limits<int>::max());
    } catch (const Error& error) {
        return fmt::format("cannot be read ({})", error.what());
    }
    const std::string& bytes = wanted.bytes;
    if (std::string fault = stand_in_fault(bytes); !fault.empty()) return fault;
    Image& image = *wanted.image;
    const int known = is_webp(bytes) ? WebPGetInfo(data_of(bytes), bytes.size(), &image.width, &image.height)
                                     : stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                                             &image.width, &image.height, nullptr);
    image.height = std::abs(image.height); // A BMP stored from the top has a negative one.
    if (known == 0 || image.width <= 0 || image.height <= 0) return format_fault(bytes);
    if (image.width > limits::image_side || image.height > limits::image_side)
        return fmt::format("is {} x {} pixels, over the limit of {} a side", image.width, image.height,
                           limits::image_side);
    return "";
}

bool decode(const std::string& bytes, Image& image) {
    if (is_webp(bytes)) {
        image.pixels.resize(decoded_size(image));
        return WebPDecodeRGBAInto(data_of(bytes), bytes.size(), image.pixels.data(), image.pixels.size(),
                                  channels * image.width) != nullptr;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &image.width, &image.height, nullptr,
                              channels),
        stbi_image_free);
    if (pixels) image.pixels.assign(pixels.get(), pixels.get() + decoded_size(image));
    return pixels != nullptr;
}

void tally(Job& job, const DraftImage& wanted) {
    if (wanted.fault.empty()) {
        ++job.model.images_loaded;
        return;
    }
    *wanted.image = {.name = wanted.image->name};
    job.model.missing_textures.push_back(wanted.image->name);
    job.warn(fmt::format("texture '{}' {}", printable(wanted.image->name), wanted.fault));
}
} // namespace

std::shared_ptr<const Image> request_image_file(Job& job, Draft& draft, const std::string& name,
                                                const std::filesystem::path& folder) {
    const std::optional<std::filesystem::path> file = job.find(name, folder);
    std::error_code error;
    std::string key =
        file ? "file " + std::filesystem::weakly_canonical(*file, error).string() : "absent " + lower_case(name);
    std::ranges::replace(key, '\\', '/');
    const auto [wanted, added] = request(draft, key, name);
    if (added && file) wanted.file = *file;
    if (added && !file)
        wanted.fault = name.find("://") != std::string::npos && !name.starts_with("file:")
                           ? "is on a network, and amble fetches nothing; put it beside the model"
                           : "was not found; put it beside the model";
    return wanted.image;
}

std::shared_ptr<const Image> request_embedded_image(Draft& draft, const std::string& key, const std::string& name,
                                                    const std::function<std::string()>& bytes) {
    const auto [wanted, added] = request(draft, "embedded " + key, name);
    try {
        if (added) wanted.bytes = bytes();
    } catch (const Error& error) {
        wanted.fault = fmt::format("cannot be read ({})", error.what());
    }
    return wanted.image;
}

void decode_images(Job& job, Draft& draft) {
    std::vector<DraftImage>& images = draft.images;
    if (images.empty()) return;
    parallel_for(images.size(), 0, [&](std::size_t i) {
        if (images[i].fault.empty()) images[i].fault = measure(images[i]);
    });
    std::uintmax_t total = 0;
    for (const DraftImage& wanted : images) total += wanted.fault.empty() ? decoded_size(*wanted.image) : 0;
    job.check_limit(total, limits::image_bytes, "bytes of decoded images");

    std::mutex progress;
    double finished = 0;
    parallel_for(images.size(), 0, [&](std::size_t i) {
        DraftImage& wanted = images[i];
        if (wanted.fault.empty() && !decode(wanted.bytes, *wanted.image)) wanted.fault = "is damaged or cut short";
        std::string().swap(wanted.bytes);
        const std::scoped_lock lock(progress);
        job.report("decoding images",
                   glm::mix(Job::geometry_done, 1.0, ++finished / static_cast<double>(images.size())));
    });
    for (const DraftImage& wanted : images) tally(job, wanted);
}
} // namespace amble::importing
