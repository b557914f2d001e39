#include "amble/import/tiff.hpp"

#include <algorithm>
#include <cstdio>

#include <tiffio.h>

#include "amble/model/limits.hpp"

namespace amble::importing {
namespace {
// A TIFF file in memory, opened with libtiff.
class TiffFile {
public:
    explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::file_bytes);
        const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
        const auto close = [](thandle_t) { return 0; };
        const auto size = [](thandle_t file) { return toff_t{of(file).bytes_.size()}; };
        tiff_.reset(TIFFClientOpenExt("", "r", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// Null if it could not be opened.
    [[nodiscard]] TIFF* get() const { return tiff_.get(); }

private:
    static TiffFile& of(thandle_t file) { return *static_cast<TiffFile*>(file); }

    static tmsize_t read(thandle_t handle, void* into, tmsize_t wanted) {
        TiffFile& file = of(handle);
        if (file.place_ >= file.bytes_.size()) return 0;
        const std::size_t count =
            file.bytes_.copy(static_cast<char*>(into), static_cast<std::size_t>(wanted), file.place_);
        file.place_ += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        TiffFile& file = of(handle);
        return file.place_ = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? file.place_ : file.bytes_.size());
    }

    std::string_view bytes_;
    toff_t place_ = 0;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};
} // namespace

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    // Both byte orders, of classic TIFF and of BigTIFF.
    return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, bytes.substr(0, 4)) > 0;
}

std::pair<std::uint32_t, std::uint32_t> tiff_size(std::string_view bytes) {
    const TiffFile file(bytes);
    std::uint32_t width = 0, height = 0;
    if (file.get() == nullptr) return {};
    TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
    return {width, height};
}

bool decode_tiff(std::string_view bytes, Image& image) {
    const TiffFile file(bytes);
    std::vector<std::uint32_t> raster(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    if (file.get() == nullptr ||
        TIFFReadRGBAImageOriented(file.get(), image.width, image.height, raster.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return false;
    image.pixels.reserve(raster.size() * 4);
    for (const std::uint32_t pixel : raster) {
        // libtiff multiplies colours by their alpha, and an Image's are straight.
        constexpr std::uint32_t full = 255;
        const std::uint32_t alpha = TIFFGetA(pixel);
        for (const std::uint32_t color : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)})
            image.pixels.push_back(
                static_cast<std::uint8_t>(alpha == 0 ? color : std::min(full, (color * full + alpha / 2) / alpha)));
        image.pixels.push_back(static_cast<std::uint8_t>(alpha));
    }
    return true;
}
} // namespace amble::importing
