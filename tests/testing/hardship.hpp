#pragma once
#include <cstdint>
#include <optional>

namespace amble::testing {
/// What a Process has to put up with.
struct Hardship {
    enum class Output { kept, full_disk, closed_pipe };

    std::optional<std::uint64_t> memory;     ///< Bytes of address space.
    std::optional<std::uint64_t> seconds;    ///< Of processor time; then comes SIGXCPU.
    std::optional<std::uint64_t> file_bytes; ///< Of any one file, the kept output and errors among them.
    Output output = Output::kept;
    bool unprivileged = false; ///< If the tests run as root, it runs as nobody. The command must then be a path.
};
} // namespace amble::testing
