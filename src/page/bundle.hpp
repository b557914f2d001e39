#pragma once
#include "amble/app/app.hpp"

// All that a page needs to play a level, as plain data. Level files and walks stay text, and are read in the page by
// the very code that reads them on the desktop. Only models, sounds and light are prepared beforehand.
namespace amble::page {
/// A file of the page's own small file system.
struct BundledFile {
    std::string path; ///< From that system's root, with forward slashes. One that ends in a slash is a folder.
    std::string bytes;
};

/// What the importer made of a file. In the page, that file holds only `key`.
struct BundledModel {
    std::string key;
    double scale = 1;
    UpAxis up = UpAxis::y;
    bool lone_image = false;
    std::shared_ptr<const Model> model;
};

struct Bundle {
    std::vector<BundledFile> files;
    std::vector<BundledModel> models;
    std::string level; ///< These three are paths among `files`. The last two may be empty.
    std::string play;
    std::string audit;
    std::vector<SettingValue> settings;
    std::optional<DVec3> spawn;
    std::optional<Quality> quality;
};

/// Writes the bundle's files below `root`, and returns the options that play it from there.
/// Throws an Error if a path would lead out of `root`.
[[nodiscard]] AppOptions mount(Bundle bundle, const std::filesystem::path& root);
} // namespace amble::page
