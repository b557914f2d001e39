#include "amble/c/handles.hpp"

#include <array>
#include <cstdio>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace amble::c {
namespace {
// Only a table outside every world can tell that a world's own handle is stale.
struct HandleTable {
    std::shared_mutex mutex;
    std::unordered_map<std::uint64_t, std::unique_ptr<Handled>> objects;
    std::uint64_t last = 0;
};

HandleTable& handle_table() {
    static HandleTable table;
    return table;
}

thread_local std::array<char, 512> last_error{}; // Of fixed size, so that reporting a lack of memory needs none.

amble_status keep(const char* function, const char* cause, amble_status status) {
    std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, cause);
    return status;
}
} // namespace

std::uint64_t add_handle(std::unique_ptr<Handled> object) {
    HandleTable& table = handle_table();
    const std::unique_lock lock(table.mutex);
    object->handle = ++table.last;
    table.objects.emplace(table.last, std::move(object));
    return table.last;
}

void remove_handle(std::uint64_t handle) {
    HandleTable& table = handle_table();
    const std::unique_lock lock(table.mutex);
    table.objects.erase(handle);
}

Handled* find_handle(std::uint64_t handle) {
    HandleTable& table = handle_table();
    const std::shared_lock lock(table.mutex);
    const auto found = table.objects.find(handle);
    return found != table.objects.end() ? found->second.get() : nullptr;
}

amble_status note_failure(const char* function) noexcept {
    try {
        throw;
    } catch (const StatusError& error) {
        return keep(function, error.what(), error.status);
    } catch (const std::invalid_argument& error) {
        return keep(function, error.what(), AMBLE_BAD_ARGUMENT);
    } catch (const std::bad_alloc&) {
        return keep(function, "out of memory", AMBLE_OUT_OF_MEMORY);
    } catch (const std::exception& error) {
        return keep(function, error.what(), AMBLE_INTERNAL_ERROR);
    } catch (...) {
        return keep(function, "an unknown exception", AMBLE_INTERNAL_ERROR);
    }
}
} // namespace amble::c

const char* amble_last_error() {
    return amble::c::last_error.data();
}
