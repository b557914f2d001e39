#pragma once
#include <memory>
#include <stdexcept>
#include <string>

#include "amble/amble.h"
#include "amble/geometry/float_mode.hpp"

// What every function of the C interface does first: look up its handles, and catch what is thrown.
namespace amble::c {
/// An error with a status other than AMBLE_BAD_ARGUMENT, which std::invalid_argument stands for.
struct StatusError : std::runtime_error {
    StatusError(amble_status code, const std::string& message) : runtime_error(message), status(code) {}
    amble_status status;
};

/// Something that a handle names.
struct Handled {
    Handled() = default;
    Handled(const Handled&) = delete;
    Handled& operator=(const Handled&) = delete;
    virtual ~Handled() = default;

    std::uint64_t handle = 0;
};

/// These three are safe from many threads.
std::uint64_t add_handle(std::unique_ptr<Handled> object);
void remove_handle(std::uint64_t handle);
[[nodiscard]] Handled* find_handle(std::uint64_t handle);

template <class Kind>
[[nodiscard]] Kind& look_up(std::uint64_t handle) {
    if (auto* found = dynamic_cast<Kind*>(find_handle(handle))) return *found;
    throw StatusError(AMBLE_BAD_HANDLE,
                      "handle " + std::to_string(handle) + " is not a " + Kind::kind + ", or has been destroyed");
}

template <class Value>
[[nodiscard]] Value& required(Value* pointer, const char* name) {
    if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " must not be NULL");
    return *pointer;
}

/// Keeps the message of the exception that is being handled, and returns its status.
amble_status note_failure(const char* function) noexcept;

template <class Work>
amble_status guarded(const char* function, Work&& work) noexcept {
    try {
        const DefaultFloatMode float_mode;
        work();
        return AMBLE_OK;
    } catch (...) {
        return note_failure(function);
    }
}
} // namespace amble::c
