#include "amble/import/assimp/checks.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "amble/model/limits.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// Each line that is not blank, trimmed and ended by LF.
std::string plain_lines(std::string bytes) {
    const std::string text = decode_text(std::move(bytes));
    std::string plain;
    plain.reserve(text.size() + 1);
    for (std::string_view rest = text; !rest.empty();)
        if (const std::string_view line = trim(take_line(rest)); !line.empty()) plain.append(line).append("\n");
    return plain;
}

struct PlyProperty {
    std::size_t size = 0;      ///< Bytes of the value, or of a list's length.
    std::size_t item_size = 0; ///< 0 unless it is a list.
};

struct PlyElement {
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::string format;
    std::vector<PlyElement> elements;
    std::string_view body;
};

std::size_t ply_size(const ImportJob& job, std::string_view type) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) job.fail("its PLY header has the unknown type " + quote(type));
    return sizes.at(type);
}

PlyHeader read_ply_header(const ImportJob& job, std::string_view rest) {
    PlyHeader header;
    while (true) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos) job.fail("is cut short, or is not a PLY file: its header has no end");
        std::string_view line = rest.substr(0, end);
        rest.remove_prefix(end + 1);
        const std::string_view keyword = take_word(line);
        const std::string_view second = take_word(line);
        if (keyword == "end_header") break;
        if (keyword == "format") header.format = second;
        if (keyword == "element") {
            const double count = parse_number(take_word(line)).value_or(-1);
            if (count < 0 || count > most_vertices)
                job.fail(fmt::format("its count of {} is not a number within the limit of {}", quote(second),
                                     most_vertices));
            header.elements.push_back({.count = static_cast<std::size_t>(count)});
        }
        if (keyword != "property" || header.elements.empty()) continue;
        PlyProperty& property = header.elements.back().properties.emplace_back();
        property.size = ply_size(job, second == "list" ? take_word(line) : second);
        if (second == "list") property.item_size = ply_size(job, take_word(line));
    }
    header.body = rest;
    return header;
}

// Steps over one value or list. False if `body` ends first.
bool skip_binary(std::string_view& body, const PlyProperty& property, bool big_endian) {
    if (body.size() < property.size) return false;
    std::uint64_t items = 0;
    for (std::size_t i = 0; property.item_size > 0 && i < property.size; ++i)
        items = items << 8 | static_cast<unsigned char>(body[big_endian ? i : property.size - 1 - i]);
    body.remove_prefix(property.size);
    if (items > body.size() || items * property.item_size > body.size()) return false;
    body.remove_prefix(items * property.item_size);
    return true;
}

bool skip_text(std::string_view& line, const PlyProperty& property) {
    const std::string_view first = take_word(line);
    const double items = property.item_size == 0 ? 0 : parse_number(first).value_or(-1);
    if (first.empty() || items < 0 || items > static_cast<double>(line.size())) return false;
    for (auto left = static_cast<std::size_t>(items); left > 0; --left)
        if (take_word(line).empty()) return false;
    return true;
}

bool has_whole_body(const PlyHeader& header) {
    const bool text = header.format == "ascii", big_endian = header.format == "binary_big_endian";
    std::string_view body = header.body;
    for (const PlyElement& element : header.elements) {
        if (element.count > body.size()) return false;
        for (std::size_t i = 0; i < element.count; ++i) {
            std::string_view line = text ? take_line(body) : "";
            for (const PlyProperty& property : element.properties)
                if (!(text ? skip_text(line, property) : skip_binary(body, property, big_endian))) return false;
        }
    }
    return true;
}
} // namespace

std::string checked_ply(const ImportJob& job, std::string bytes) {
    const std::string_view header = std::string_view(bytes).substr(0, bytes.find("end_header"));
    if (header.find("format binary") == std::string_view::npos) bytes = plain_lines(std::move(bytes));
    if (!has_whole_body(read_ply_header(job, bytes))) job.fail("is cut short: it holds less than its header says");
    return bytes;
}

std::string checked_stl(const ImportJob& job, std::string bytes) {
    constexpr std::size_t header_size = 84, triangle_size = 50;
    std::uint32_t count = 0;
    if (bytes.size() >= header_size) std::memcpy(&count, &bytes[header_size - sizeof count], sizeof count);
    // Where a binary file has its count, text has characters, which make a number far too large to fit.
    if (const std::size_t size = header_size + triangle_size * count; count > 0 && size <= bytes.size()) {
        job.check_limit(count, limits::triangles, "triangles");
        bytes.resize(size);
        return bytes;
    }
    std::string text = lower_case(plain_lines(std::move(bytes)));
    const std::size_t end = text.rfind("endsolid");
    if (!text.starts_with("solid") || end == std::string::npos || text.find("facet normal", end) != std::string::npos)
        job.fail("is cut short, or is not an STL file");
    return text;
}
} // namespace amble::importing
