#include "amble/audit/finding.hpp"

#include <algorithm>
#include <array>

#include "amble/audit/finding_json.hpp"
#include "amble/support/json.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
constexpr auto kind_names = std::to_array<std::string_view>({"hole", "trap", "unreachable", "bug", "forbidden"});
constexpr std::uintmax_t most_findings_bytes = std::uintmax_t{64} << 20;

Json point_json(const DVec3& point) {
    const DVec3 shown = glm::round(point * 1000.0) / 1000.0 + 0.0;
    return Json::array({shown.x, shown.y, shown.z});
}

DVec3 read_point(const Json& json) {
    const std::vector<double> numbers = json.numbers(3);
    return {numbers[0], numbers[1], numbers[2]};
}

Finding read_finding(const Json& json) {
    const Json& kind = json.at("kind");
    const auto named = std::ranges::find(kind_names, kind.text());
    if (named == kind_names.end()) kind.fail("cannot be " + quote(kind.text()) + suggestion(kind.text(), kind_names));

    Finding finding{.kind = static_cast<Finding::Kind>(named - kind_names.begin()),
                    .rim = json["rim"].flag_or(false),
                    .position = read_point(json.at("position")),
                    .message = json["message"].text_or(""),
                    .walk = json["walk"].text_or(""),
                    .known = json["known"].flag_or(false)};
    if (finding.walk.find_first_of("/\\") != std::string::npos ||
        !(finding.walk.empty() || finding.walk.ends_with(".walk")))
        json["walk"].fail("must be the name of a .walk file, with no folder");
    finding.bounds.add(finding.position);
    if (json["bounds"].present())
        for (const char* corner : {"min", "max"}) finding.bounds.add(read_point(json["bounds"].at(corner)));
    for (const Json& name : json["objects"].items()) finding.objects.push_back(name.text());
    return finding;
}
} // namespace

std::string Finding::name() const {
    return std::filesystem::path(walk).stem().string();
}

std::string_view kind_name(Finding::Kind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

Json to_json(const Finding& finding) {
    return Json::object(
        {{"kind", kind_name(finding.kind)},
         {"rim", finding.rim},
         {"position", point_json(finding.position)},
         {"bounds", Json::object({{"min", point_json(finding.bounds.min)}, {"max", point_json(finding.bounds.max)}})},
         {"objects", Json::array({finding.objects.begin(), finding.objects.end()})},
         {"message", finding.message},
         {"walk", finding.walk},
         {"known", finding.known}});
}

std::vector<Finding> read_findings(const std::filesystem::path& folder_or_file) {
    const auto path = std::filesystem::is_directory(folder_or_file) ? folder_or_file / findings_file : folder_or_file;
    try {
        const Json json = Json::parse(decode_text(read_file(path, most_findings_bytes)));
        std::vector<Finding> findings;
        for (const Json& item : json.at("findings").items()) findings.push_back(read_finding(item));
        return findings;
    } catch (const JsonError& error) {
        throw Error(path, error.line, error.what());
    }
}
} // namespace amble
