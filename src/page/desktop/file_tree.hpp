#pragma once
#include "page/bundle.hpp"

namespace amble::page {
/// Lays out files for a page so that they name one another as they do on this machine. It keeps only the folders that
/// those names pass through, so the page does not show where the level was kept.
class FileTree {
public:
    /// `name` is the tree's folder in the page. `top` is the file from which the others are named.
    FileTree(std::string name, const std::filesystem::path& top);

    /// `top`, spelt so that what is named relative to it can be told from what has an absolute name. Read it by this.
    [[nodiscard]] const std::filesystem::path& top() const { return top_; }

    /// `path` is as the reader of top() made it.
    void add(const std::filesystem::path& path, std::string bytes);

    /// Moves the files into `bundle`, and returns where top() is there. Throws an Error if they cannot be laid out.
    std::string move_into(Bundle& bundle, std::vector<std::string>& warnings) &&;

private:
    std::string name_;
    std::filesystem::path top_;
    std::vector<std::pair<std::filesystem::path, std::string>> files_;
};
} // namespace amble::page
