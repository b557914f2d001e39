#pragma once
#include "testing/glb_writer.hpp"

// Writes the binary form of FBX 7.4: a tree of named records, each with a list of typed values.
namespace amble::testing::fbx {
struct Record {
    std::string name;
    std::vector<std::string> values;
    std::vector<Record> children;
};

inline std::string word(std::size_t number) {
    return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)});
}

inline std::string whole(std::int32_t number) {
    return "I" + bytes_of<std::int32_t>({number});
}

inline std::string id(std::int64_t number) {
    return "L" + bytes_of<std::int64_t>({number});
}

inline std::string text(const std::string& characters) {
    return "S" + word(characters.size()) + characters;
}

inline std::string raw(const std::string& bytes) {
    return "R" + word(bytes.size()) + bytes;
}

inline std::string object_name(const std::string& name, const std::string& kind) {
    return text(name + std::string("\0\1", 2) + kind);
}

/// Of doubles or of 32-bit integers, not compressed.
template <class Number>
std::string array(const std::vector<Number>& numbers) {
    const std::string bytes = bytes_of(numbers);
    return (std::is_floating_point_v<Number> ? "d" : "i") + word(numbers.size()) + word(0) + word(bytes.size()) + bytes;
}

inline void append_records(std::string& file, const std::vector<Record>& records) {
    constexpr std::size_t empty_record = 13; // Bytes; one of zeros ends each list.
    for (const Record& record : records) {
        std::string values;
        for (const std::string& value : record.values) values += value;
        const std::size_t start = file.size();
        file += word(0) + word(record.values.size()) + word(values.size());
        file += static_cast<char>(record.name.size()) + record.name + values;
        if (!record.children.empty()) append_records(file, record.children);
        file.replace(start, 4, word(file.size())); // Each begins by saying where it ends.
    }
    file.append(empty_record, '\0');
}

inline std::string file(const std::vector<Record>& records) {
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + word(7400);
    append_records(bytes, records);
    return bytes;
}
} // namespace amble::testing::fbx
