#include "page/desktop/image_packing.hpp"

#include <algorithm>

#include <webp/encode.h>

#include "amble/model/image_size.hpp"
#include "amble/support/error.hpp"
#include "amble/support/parallel.hpp"
#include "page/limits.hpp"

namespace amble::page {
namespace {
struct ImageGrade {
    float quality; ///< WebP's, from 0 to 100.
    int halvings;
    double typical_size; ///< Over the first grade's, as measured on photographs. It only saves trying some grades.
};

constexpr std::array image_grades{ImageGrade{92, 0, 1},    ImageGrade{85, 0, 0.68}, ImageGrade{75, 0, 0.46},
                                  ImageGrade{60, 0, 0.38}, ImageGrade{40, 0, 0.29}, ImageGrade{75, 1, 0.15},
                                  ImageGrade{40, 1, 0.09}, ImageGrade{40, 2, 0.03}};
constexpr int small_image_side = 256; // Pixels. Palettes and pixel art are this small, and are never halved.

std::string encode_webp(const Image& image, bool lossless, float quality) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) throw Error("libwebp is of another version");
    config.lossless = lossless ? 1 : 0;
    config.quality = quality;
    config.exact = 1; // An opaque material shows the colours under clear pixels, and filtering mixes them in.
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    std::string file;
    picture.custom_ptr = &file;
    picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* written) {
        static_cast<std::string*>(written->custom_ptr)->append(reinterpret_cast<const char*>(data), size);
        return 1;
    };
    const bool is_done = WebPPictureImportRGBA(&picture, image.pixels.data(), 4 * image.width) != 0 &&
                         WebPEncode(&config, &picture) != 0;
    WebPPictureFree(&picture);
    if (!is_done) throw Error("there is not enough memory to compress an image");
    return file;
}

/// Whether it has few enough colours for a palette, as drawn grids, signs and pixel art do.
bool has_few_colors(const Image& image) {
    constexpr std::size_t palette_size = 256;
    std::vector<std::uint32_t> colors;
    for (std::size_t i = 0; i < image.pixels.size() && colors.size() <= palette_size; i += 4) {
        std::uint32_t color = 0;
        std::copy_n(&image.pixels[i], sizeof color, reinterpret_cast<std::uint8_t*>(&color));
        if (const auto place = std::ranges::lower_bound(colors, color); place == colors.end() || *place != color)
            colors.insert(place, color);
    }
    return colors.size() <= palette_size;
}

std::string pack_image(const Image& original, const ImageGrade& grade) {
    Image halved;
    const Image* image = &original;
    const auto side = [&] { return std::max(image->width, image->height); };
    while (side() > longest_image_side) image = &(halved = at_half_size(*image));
    for (int i = 0; i < grade.halvings && side() > small_image_side; ++i) image = &(halved = at_half_size(*image));

    std::string lossy = encode_webp(*image, false, grade.quality);
    if (side() > small_image_side && !has_few_colors(*image)) return lossy;
    // Loss shows most in just such images, so while there is room they keep every pixel at some cost.
    constexpr float lossless_effort = 50;
    const std::size_t tolerated = &grade == image_grades.data() ? 4 : 1;
    std::string lossless = encode_webp(*image, true, lossless_effort);
    return lossless.size() <= tolerated * lossy.size() ? std::move(lossless) : std::move(lossy);
}
} // namespace

PackedImages pack_images(std::span<const std::shared_ptr<const Image>> images, std::uint64_t room) {
    const bool has_large = std::ranges::any_of(
        images, [](const auto& image) { return std::max(image->width, image->height) > small_image_side; });
    for (const ImageGrade* grade = image_grades.data();;) {
        PackedImages packed{.files = std::vector<std::string>(images.size()),
                            .shrinkage = has_large ? 1 << grade->halvings : 1};
        parallel_for(images.size(), 0, [&](std::size_t i) { packed.files[i] = pack_image(*images[i], *grade); });
        for (const std::string& file : packed.files) packed.bytes += file.size();
        if (packed.bytes <= room || grade == &image_grades.back()) return packed;

        // Halving is the worst loss, so it is never chosen on a guess.
        const double fitting_size = grade->typical_size * static_cast<double>(room) / static_cast<double>(packed.bytes);
        do ++grade;
        while (grade != &image_grades.back() && grade->typical_size > fitting_size &&
               grade[1].halvings == grade->halvings);
    }
}

std::uint64_t memory_in_page(const Image& image) {
    std::uint64_t bytes = image.pixels.size();
    for (int side = std::max(image.width, image.height); side > longest_image_side; side = (side + 1) / 2) bytes /= 4;
    return bytes;
}
} // namespace amble::page
