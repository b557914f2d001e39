#pragma once
#include "amble/import/job.hpp"
#include "amble/support/json.hpp"

namespace amble::importing {
[[nodiscard]] inline bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

/// The bytes that a `data:` URI holds.
[[nodiscard]] std::string decode_data_uri(const Json& uri);

/// `uri` with each %XX replaced by its byte, as valid UTF-8.
[[nodiscard]] std::string percent_decoded(std::string_view uri);

/// The file name in a URI: percent-decoded, unless only the name as it is written exists beside the model.
[[nodiscard]] std::string file_named_by(const ImportJob& job, const std::string& uri);
} // namespace amble::importing
