#include "amble/world/level/plan/files.hpp"

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble::planning {
bool is_level_file(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension == ".json" || extension == ".jsonc";
}

std::string level_text(const std::filesystem::path& file) {
    constexpr std::uintmax_t longest = 64 << 20; // Bytes; as values it takes some thirty times that.
    std::string text = decode_text(read_file(file, longest));
    if (trim(text).empty()) throw Error(file, "is empty");
    return text;
}
} // namespace amble::planning
