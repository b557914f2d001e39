#pragma once
#include "amble/render/light/probe_field.hpp"
#include "page/streams.hpp"

// Bounced light as bytes. Each probe's light is kept in stops, as its difference from the probes before it.
// The walls that a probe sees would take thirty times the room, and the page finds them again instead.
namespace amble::page {
struct LightDetail {
    int steps_a_stop = 8;
    std::size_t dropped_grids = 0; ///< Of the finest. The page traces those itself.
};

/// The streams to be compressed.
[[nodiscard]] std::vector<ByteWriter> write_light(const light::ProbeField& field, const LightDetail& detail);
/// Throws an Error if it is damaged.
[[nodiscard]] light::ProbeField read_light(std::string_view streams);
} // namespace amble::page
