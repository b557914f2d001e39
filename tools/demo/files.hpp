#pragma once
#include <map>
#include <string>

namespace amble::demo {
/// The bytes of each file of the demo, by its path below assets/.
using Files = std::map<std::string, std::string>;

// Each stage adds its own.
void add_textures(Files& files);
void add_sounds(Files& files);
void add_island(Files& files);
void add_props(Files& files);
void add_machine_models(Files& files);
void add_walker_models(Files& files);
void add_level(Files& files);
} // namespace amble::demo
