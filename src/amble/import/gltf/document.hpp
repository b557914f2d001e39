#pragma once
#include <deque>
#include <map>

#include "amble/import/job.hpp"
#include "amble/support/json.hpp"

namespace amble::importing {
/// A glTF or GLB file: its JSON, and checked access to the bytes behind it. Mistakes are JsonErrors or Errors.
class GltfDocument {
public:
    /// Refuses a file that is cut short, of another version, or whose shapes need an extension that we lack.
    GltfDocument(ImportJob& owner, std::string bytes);
    GltfDocument(const GltfDocument&) = delete;
    GltfDocument& operator=(const GltfDocument&) = delete;

    [[nodiscard]] const Json& operator[](std::string_view key) const { return root_[key]; }
    /// The item of the top-level list `list` that `index` names.
    [[nodiscard]] const Json& item(std::string_view list, const Json& index) const {
        return item_of(root_[list], index);
    }
    [[nodiscard]] static const Json& item_of(const Json& list, const Json& index);

    /// The bytes of a buffer view, unpacked if need be. They last as long as the document.
    [[nodiscard]] std::string_view view(const Json& index);
    /// Keeps bytes for as long as the document.
    [[nodiscard]] std::string_view keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }
    template <class Number>
    [[nodiscard]] std::string_view keep(const std::vector<Number>& numbers) {
        return keep(std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)));
    }

    ImportJob& job;

private:
    std::string_view split_glb(std::string_view file);
    void check_extensions();
    std::string_view buffer(const Json& index);
    std::string_view slice(const Json& range);

    Json root_;
    std::deque<std::string> kept_;
    std::string_view binary_chunk_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, std::string_view> views_;
};
} // namespace amble::importing
