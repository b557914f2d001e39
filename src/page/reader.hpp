#pragma once
#include "amble/render/light/probe_field.hpp"
#include "page/bundle.hpp"

namespace amble::page {
/// A Bundle whose images have no pixels yet, and those images.
struct ReadBundle {
    Bundle bundle;
    std::vector<std::shared_ptr<Image>> images;
};

/// Reads the first part of a payload, once that is decompressed. Throws an Error if it is damaged.
[[nodiscard]] ReadBundle read_bundle(std::string_view streams);

/// Unpacks a payload in short steps, between which a page can move its progress bar. Damage is an Error.
class Unpacker {
public:
    explicit Unpacker(std::string payload);
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;

    /// Decodes one image. Returns false if none was left.
    bool step();
    /// From 0 to 1.
    [[nodiscard]] double progress() const;

    /// It is whole once step() has returned false.
    [[nodiscard]] Bundle& bundle() { return read_.bundle; }
    [[nodiscard]] const std::shared_ptr<const light::ProbeField>& light() const { return light_; }

private:
    std::string payload_;
    ReadBundle read_;
    std::shared_ptr<const light::ProbeField> light_;
    std::vector<std::string_view> image_files_;
    std::size_t decoded_ = 0;
};
} // namespace amble::page
