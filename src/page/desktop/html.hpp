#pragma once
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace amble::page {
/// The page that tools/web builds: the compiled engine, with a place for a title and one for a level.
class Runtime {
public:
    /// Throws an Error that says what to run if the file is no runtime, or was built from other sources than this
    /// program.
    explicit Runtime(const std::filesystem::path& file);

    /// What a runtime for this program has in it.
    [[nodiscard]] static std::string stamp();

    [[nodiscard]] std::size_t size() const { return text_.size(); }
    /// Writes a whole page, through a temporary file, and returns its size.
    std::uint64_t write_page(const std::filesystem::path& path, std::string_view title, std::string_view payload) const;

private:
    std::string text_;
};

/// The largest payload that adds no more than that many bytes to a page.
[[nodiscard]] std::uint64_t payload_that_fits(std::uint64_t page_bytes);
} // namespace amble::page
