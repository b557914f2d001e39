#include "app/desktop.hpp"

#include <map>

#include <process.h>

#include "amble/support/platform/windows/win32.hpp"

namespace amble::testing {
namespace {
UINT virtual_key(const std::string& name) {
    static const std::map<std::string, UINT> named{
        {"space", VK_SPACE}, {"Tab", VK_TAB},   {"Return", VK_RETURN},     {"Escape", VK_ESCAPE},
        {"Up", VK_UP},       {"Down", VK_DOWN}, {"period", VK_OEM_PERIOD}, {"comma", VK_OEM_COMMA}};
    if (name.size() == 1) return std::toupper(name[0]);
    return name[0] == 'F' ? VK_F1 + std::stoi(name.substr(1)) - 1 : named.at(name);
}

void send_input(INPUT input) {
    constexpr DWORD pause_milliseconds = 12; // As xdotool leaves between keys.
    SendInput(1, &input, sizeof input);
    Sleep(pause_milliseconds);
}

void send_key(UINT key, DWORD flags) {
    if (key == VK_UP || key == VK_DOWN) flags |= KEYEVENTF_EXTENDEDKEY; // Otherwise they are the number pad's.
    const auto scan_code = static_cast<WORD>(MapVirtualKeyW(key, MAPVK_VK_TO_VSC));
    send_input({.type = INPUT_KEYBOARD, .ki = {.wVk = static_cast<WORD>(key), .wScan = scan_code, .dwFlags = flags}});
}

// Wine counts a made-up movement twice, so there the X server's own pointer is moved.
void move_mouse(const std::string& right, const std::string& down) {
    if (under_wine()) {
        constexpr DWORD pause_milliseconds = 1000;
        Sleep(pause_milliseconds); // Wine takes hold of the pointer some time after the window asks for it.
        _spawnl(_P_NOWAIT, "/usr/bin/xdotool", "xdotool", "mousemove_relative", "--", right.c_str(), down.c_str(),
                nullptr);
        Sleep(pause_milliseconds); // Wine cannot wait for a Linux program.
    } else {
        send_input(
            {.type = INPUT_MOUSE, .mi = {.dx = std::stoi(right), .dy = std::stoi(down), .dwFlags = MOUSEEVENTF_MOVE}});
    }
}
} // namespace

struct Desktop::State {
    std::vector<UINT> held;
};

// The test takes a console of its own, so that its Ctrl-C reaches only the programs that it starts.
Desktop::Desktop() : state_(std::make_unique<State>()) {
    FreeConsole();
    if (AllocConsole() == 0) throw std::runtime_error("cannot open a console");
    SetConsoleCtrlHandler(nullptr, FALSE); // Children inherit this, and so do not ignore Ctrl-C.
    SetConsoleCtrlHandler([](DWORD) { return TRUE; }, TRUE);
}

Desktop::~Desktop() {
    for (const UINT key : state_->held) send_key(key, KEYEVENTF_KEYUP);
}

std::vector<std::string> Desktop::environment(const std::filesystem::path& config) const {
    return {"env", "APPDATA=" + config.string()};
}

bool Desktop::shows(const Process& program, const std::string& title) const {
    return program.window(title) != nullptr && program.window(title) == GetForegroundWindow();
}

void Desktop::send(const std::vector<std::string>& events) {
    std::string verb;
    for (auto word = events.begin(); word != events.end(); ++word) {
        if (*word == "key" || *word == "keydown" || *word == "mousemove_relative") {
            verb = *word;
        } else if (verb == "mousemove_relative") {
            if (*word == "--") continue;
            move_mouse(word[0], word[1]);
            ++word;
        } else {
            send_key(virtual_key(*word), 0);
            if (verb == "key")
                send_key(virtual_key(*word), KEYEVENTF_KEYUP);
            else
                state_->held.push_back(virtual_key(*word));
        }
    }
}
} // namespace amble::testing
