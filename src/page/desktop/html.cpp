#include "page/desktop/html.hpp"

#include <algorithm>

#include <fmt/format.h>
extern "C" {
#include <b64/cencode.h>
}

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble::page {
namespace {
constexpr std::string_view title_mark = "<!--title-->";
constexpr std::string_view level_mark = "<!--level-->";

// The payload is split into short scripts, so that the progress bar moves during the download.
constexpr std::size_t bytes_per_script = std::size_t{3} << 16;
constexpr std::size_t script_overhead = 48; // Its tags, its call and the padding of its text.

std::string base64_of(std::string_view bytes) {
    std::string text(2 * bytes.size() + 8, '\0');
    base64_encodestate state;
    base64_init_encodestate(&state);
    std::size_t length = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    length += base64_encode_blockend(&text[length], &state);
    text.resize(length);
    std::erase(text, '\n');
    return text;
}
} // namespace

Runtime::Runtime(const std::filesystem::path& file) {
    constexpr std::uintmax_t largest_runtime = 64 << 20;
    text_ = read_file(file, largest_runtime);
    const std::size_t title = text_.find(title_mark);
    if (text_.find(stamp()) == std::string::npos || title == std::string::npos ||
        text_.find(level_mark, title) == std::string::npos)
        throw Error(file, "is not the web runtime of this amble; run tools/web in amble's sources to build that");
}

std::uint64_t Runtime::write_page(const std::filesystem::path& path, std::string_view title,
                                  std::string_view payload) const {
    AtomicFile file(path);
    std::uint64_t written = 0;
    const auto write = [&](std::string_view bytes) {
        file.write(bytes);
        written += bytes.size();
    };
    std::string_view rest = text_;
    const auto copy_up_to = [&](std::string_view mark) {
        const std::size_t place = rest.find(mark);
        write(rest.substr(0, place));
        rest.remove_prefix(place + mark.size());
    };
    copy_up_to(title_mark);
    write(escape_markup(title));
    copy_up_to(level_mark);
    for (std::size_t done = 0; done < payload.size(); done += bytes_per_script)
        write(fmt::format("<script>part({},\"{}\")</script>\n", payload.size(),
                          base64_of(payload.substr(done, bytes_per_script))));
    write(rest);
    file.commit();
    return written;
}

std::uint64_t payload_that_fits(std::uint64_t page_bytes) {
    const std::uint64_t around = (page_bytes / bytes_per_script + 1) * script_overhead;
    return (std::max(page_bytes, around) - around) / 4 * 3;
}
} // namespace amble::page
