#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

// Readers ask for images as they meet them, and decode_images() fills them in later. Asking twice gives the same one.
namespace amble::importing {
/// The image in the file that `name` stands for; see ImportJob::find.
[[nodiscard]] std::shared_ptr<const Image> request_image_file(ImportJob& job, Draft& draft, const std::string& name,
                                                              const std::filesystem::path& folder);

/// An image inside the model, which `key` tells from the others. `bytes` is called only the first time.
[[nodiscard]] std::shared_ptr<const Image> request_embedded_image(Draft& draft, const std::string& key,
                                                                  const std::string& name,
                                                                  const std::function<std::string()>& bytes);
} // namespace amble::importing
