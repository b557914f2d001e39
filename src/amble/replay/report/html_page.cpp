#include "amble/replay/report/html_page.hpp"

#include <fmt/format.h>

#include "amble/support/text.hpp"

namespace amble {
std::string html_page(std::string_view title, std::string_view body) {
    constexpr std::string_view style = R"(
body { font: 16px/1.45 system-ui, sans-serif; color: #20242a; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #ccd; padding-top: 1rem; overflow-wrap: anywhere }
pre { background: #f3f4f6; padding: .7rem; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 14px }
table { border-collapse: collapse } td, th { text-align: left; padding: .15rem 1.2rem .15rem 0; vertical-align: top }
figure { margin: 1rem 0 } figcaption { color: #556; font-size: 14px }
svg { display: block; max-width: 100%; max-height: 36rem; stroke-linejoin: round; stroke-linecap: round }
svg text { font-size: 20px; fill: #20242a; stroke: #fff; stroke-width: 4; paint-order: stroke }
.plan { background: #9aa3ad } .chart text { font-size: 15px }
.floor { fill: currentColor; stroke: currentColor } .wall, .axis { fill: none; stroke: #20242a; stroke-width: 2.5 } .axis { stroke-width: 1 }
.expected { fill: none; stroke: #f08a24; stroke-width: 7; color: #c24e00 }
.actual { fill: none; stroke: #0b6bcb; stroke-width: 3; color: #0b6bcb }
.limit { stroke: #c24e00; stroke-dasharray: 6 5 } .goal { fill: #f08a2444; stroke: #c24e00; stroke-width: 2 }
.reached { fill: #2e9e5b66 } .missed { fill: #d11a2a44 } .fault { fill: #d11a2a; stroke: #fff; stroke-width: 3; color: #d11a2a }
)";
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width\"><title>{0}</title><style>{1}</style></head>\n"
        "<body><h1>{0}</h1>\n{2}</body></html>\n",
        escape_markup(title), style, body);
}
} // namespace amble
