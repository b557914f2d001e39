#pragma once
#include <set>

#include "amble/model/limits.hpp"
#include "amble/model/model.hpp"

namespace amble::page {
/// What a level would weigh with its models as GLB files. A page is kept in proportion to that. Each file counts once.
class SourceSize {
public:
    /// A text format counts as the smaller GLB that it would be. Its textures count as they are.
    void add_model(const std::filesystem::path& file, const Model& model);
    void add_file(const std::filesystem::path& file, std::uint64_t at_most = limits::file_bytes);

    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

private:
    std::set<std::filesystem::path> counted_;
    std::uint64_t bytes_ = 0;
};
} // namespace amble::page
