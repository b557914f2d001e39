#pragma once

#include "amble/model/model.hpp"
#include "amble/support/platform/child_process.hpp"

// How a child process sends what it imports to its parent. Both are this very program, so values go as their bytes.
namespace amble::cli {
struct PipeMessage {
    enum class MessageKind { progress, model, error };

    MessageKind kind = MessageKind::progress;
    std::string text; ///< The stage, or the error.
    double done = 0;
    std::shared_ptr<const Model> model;
    std::vector<std::filesystem::path> sources; ///< Of an error.
};

/// Meshes, materials and images that are shared arrive shared.
void send_message(Pipe pipe, const PipeMessage& message);

/// Waits for one whole message, and reads no further.
[[nodiscard]] PipeMessage receive_message(Pipe pipe);
} // namespace amble::cli
