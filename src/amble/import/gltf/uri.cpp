#include "amble/import/gltf/uri.hpp"

#include <charconv>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
constexpr std::array<std::int8_t, 256> base64_values = [] {
    std::array<std::int8_t, 256> values{};
    values.fill(-1);
    std::int8_t next = 0;
    for (const char c : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
        values[static_cast<unsigned char>(c)] = next++;
    values['-'] = values['+'];
    values['_'] = values['/'];
    return values;
}();
} // namespace

std::string decode_data_uri(const Json& uri) {
    constexpr std::string_view marker = ";base64,";
    const std::string_view text = uri.text();
    const std::size_t start = text.find(marker);
    if (start == std::string_view::npos) uri.fail("holds data that is not in base64");
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned pending = 0;
    int pending_bits = 0;
    for (const char c : text.substr(start + marker.size())) {
        const std::int8_t value = base64_values[static_cast<unsigned char>(c)];
        if (value < 0 && (c == '=' || c == '\n' || c == '\r' || c == ' ')) continue;
        if (value < 0) uri.fail("holds damaged base64 data");
        pending = pending << 6 | static_cast<unsigned>(value);
        pending_bits += 6;
        if (pending_bits < 8) continue;
        pending_bits -= 8;
        bytes += static_cast<char>(pending >> pending_bits);
    }
    return bytes;
}

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* const digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return valid_utf8(decoded);
}

std::string file_named_by(const ImportJob& job, const std::string& uri) {
    const std::string decoded = percent_decoded(uri);
    std::error_code error;
    const auto exists = [&](const std::string& name) {
        return std::filesystem::exists(job.file.parent_path() / name, error);
    };
    return decoded != uri && !exists(decoded) && exists(uri) ? uri : decoded;
}
} // namespace amble::importing
