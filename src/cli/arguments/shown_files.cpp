#include "cli/arguments/shown_files.hpp"

#include "amble/audit/finding_json.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::cli {
ShownFiles read_shown_files(const Arguments& arguments) {
    ShownFiles files{.level = arguments.text("LEVEL").value_or(""),
                     .play = arguments.text("--play").value_or(""),
                     .audit = arguments.text("--audit").value_or("")};
    if (files.play.empty() && lower_case(files.level.extension().string()) == ".walk")
        std::swap(files.level, files.play);
    if (!files.audit.empty() && !files.play.empty()) throw Error("--audit plays its own walks, so it takes no --play");
    if (files.audit.filename() == findings_file) files.audit = std::filesystem::absolute(files.audit).parent_path();

    // Report a mistyped name before opening a window, or failing for lack of a display.
    for (const std::filesystem::path& path : {files.level, files.play}) {
        std::error_code unreachable;
        if (!path.empty() && !std::filesystem::exists(path, unreachable)) throw Error(path, "no such file");
    }
    return files;
}
} // namespace amble::cli
