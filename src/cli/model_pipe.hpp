#pragma once
#include <stdexcept>

#include "amble/model/model.hpp"

// How a child process sends what it imports to its parent. Both are this very program, so values go as their bytes.
namespace amble::cli {
/// The pipe closed in the middle of a message.
struct PipeClosed : std::runtime_error {
    PipeClosed() : runtime_error("the pipe closed") {}
};

struct PipeMessage {
    enum class Kind { progress, model, error };

    Kind kind = Kind::progress;
    std::string text; ///< The stage, or the error.
    double done = 0;
    std::shared_ptr<const Model> model;
    std::vector<std::filesystem::path> sources; ///< Of an error.
};

/// Meshes, materials and images that are shared arrive shared.
void send_message(int pipe, const PipeMessage& message);

/// Waits for one whole message, and reads no further.
[[nodiscard]] PipeMessage receive_message(int pipe);
} // namespace amble::cli
