#include "amble/import/images.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/file_system.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// The request for `key`, and whether it is new.
std::pair<DraftImage&, bool> request(Draft& draft, const std::string& key, const std::string& name) {
    const auto [place, added] = draft.image_by_key.try_emplace(key, draft.images.size());
    if (added) draft.images.push_back({.image = std::make_shared<Image>(Image{.name = name})});
    return {draft.images[place->second], added};
}
} // namespace

std::shared_ptr<const Image> request_image_file(ImportJob& job, Draft& draft, const std::string& name,
                                                const std::filesystem::path& folder) {
    const std::optional<std::filesystem::path> file = job.find(name, folder);
    std::string key = file ? "file " + real_path(*file).string() : "absent " + lower_case(name);
    std::ranges::replace(key, '\\', '/');
    const auto [wanted, added] = request(draft, key, name);
    if (added && file) wanted.file = *file;
    if (added && !file)
        wanted.fault = name.find("://") != std::string::npos && !name.starts_with("file:")
                           ? "is on a network, and amble fetches nothing; put it beside the model"
                           : "was not found; put it beside the model";
    return wanted.image;
}

std::shared_ptr<const Image> request_embedded_image(Draft& draft, const std::string& key, const std::string& name,
                                                    const std::function<std::string()>& bytes) {
    const auto [wanted, added] = request(draft, "embedded " + key, name);
    try {
        if (added) wanted.bytes = bytes();
    } catch (const Error& error) {
        wanted.fault = fmt::format("cannot be read ({})", error.what());
    }
    return wanted.image;
}
} // namespace amble::importing
