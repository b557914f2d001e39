#include <mutex>

#include <fmt/format.h>
#include <stb_image.h>
#include <webp/decode.h>

#include "amble/import/stages/stages.hpp"
#include "amble/import/tiff.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/error.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
constexpr int channels = 4;
constexpr std::uintmax_t largest_image_file = std::numeric_limits<int>::max(); // Bytes; stb counts them in an int.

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
    return "is damaged, or is not PNG, JPEG, WebP, TIFF, TGA, BMP or GIF";
}

std::uint32_t big_endian_word(const std::uint8_t* bytes) {
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < sizeof word; ++i) word = word << 8 | bytes[i];
    return word;
}

struct StatedSize {
    std::int64_t width = 0;
    std::int64_t height = 0;
};

// In pixels, from the header alone; zeros if that makes no sense.
StatedSize stated_size(const std::string& bytes) {
    // stb gives no size for a PNG of over a gigabyte of pixels, which would then pass for a damaged one.
    constexpr std::string_view png_start("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16);
    if (bytes.starts_with(png_start) && bytes.size() >= png_start.size() + 8) {
        const std::uint8_t* const sides = data_of(bytes) + png_start.size();
        return {big_endian_word(sides), big_endian_word(sides + 4)};
    }
    if (is_tiff(bytes)) {
        const auto [width, height] = tiff_size(bytes);
        return {width, height};
    }
    int width = 0, height = 0;
    const int length = static_cast<int>(bytes.size());
    const int known = is_webp(bytes) ? WebPGetInfo(data_of(bytes), bytes.size(), &width, &height)
                                     : stbi_info_from_memory(data_of(bytes), length, &width, &height, nullptr);
    if (known == 0) return {};
    return {width, std::abs(std::int64_t{height})}; // A BMP stored from the top has a negative height.
}

// Gets the bytes and reads the size from their header. Returns the fault, if any.
std::string measure(DraftImage& wanted) {
    try {
        if (!wanted.file.empty()) wanted.bytes = read_file(wanted.file, largest_image_file);
    } catch (const Error& error) {
        return fmt::format("cannot be read ({})", error.what());
    }
    const std::string& bytes = wanted.bytes;
    if (std::string fault = stand_in_fault(bytes); !fault.empty()) return fault;
    const auto [width, height] = stated_size(bytes);
    if (width <= 0 || height <= 0) return format_fault(bytes);
    if (width > limits::image_side || height > limits::image_side)
        return fmt::format("is too large: {} x {} pixels is over the limit of {} a side; scale it down", width, height,
                           limits::image_side);
    wanted.image->width = static_cast<int>(width);
    wanted.image->height = static_cast<int>(height);
    return "";
}

bool decode(const std::string& bytes, Image& image) {
    if (is_tiff(bytes)) return decode_tiff(bytes, image);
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

void tally(ImportJob& job, const DraftImage& wanted) {
    if (wanted.fault.empty()) {
        ++job.model.images_loaded;
        return;
    }
    *wanted.image = {.name = wanted.image->name};
    job.model.missing_textures.push_back(wanted.image->name);
    job.warn(fmt::format("texture '{}' {}", printable(wanted.image->name), wanted.fault));
}
} // namespace

void decode_images(ImportJob& job, Draft& draft) {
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
        if (wanted.fault.empty() && !decode(wanted.bytes, *wanted.image))
            wanted.fault = is_tiff(wanted.bytes)
                               ? "is damaged, or a kind of TIFF that amble does not read, such as one of floats"
                               : "is damaged or cut short";
        std::string().swap(wanted.bytes);
        const std::scoped_lock lock(progress);
        job.report("decoding images",
                   glm::mix(ImportJob::geometry_done, 1.0, ++finished / static_cast<double>(images.size())));
    });
    for (const DraftImage& wanted : images) tally(job, wanted);
}
} // namespace amble::importing
