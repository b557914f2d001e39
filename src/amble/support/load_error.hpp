#pragma once
#include <memory>
#include <vector>

#include "amble/support/error.hpp"

namespace amble {
/// An Error that also knows which files were read or looked for, since a change to any of them may mend it.
class LoadError : public Error {
public:
    LoadError(const std::string& message, std::vector<std::filesystem::path> files)
        : Error(message), sources(std::make_shared<const std::vector<std::filesystem::path>>(std::move(files))) {}

    std::shared_ptr<const std::vector<std::filesystem::path>> sources; ///< Shared, so that copying cannot throw.
};
} // namespace amble
