#pragma once
#include <string>
#include <string_view>

namespace amble {
/// A whole page that needs no other file, with the styles that plans use: `expected`, `actual`, `goal`, `reached`
/// and `fault`. `title` may be any text; `body` is HTML.
[[nodiscard]] std::string html_page(std::string_view title, std::string_view body);
} // namespace amble
