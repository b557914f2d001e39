#include "amble/render/gpu/programs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/render/gpu/driver.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::gpu {
namespace {
constexpr std::array feature_macros{"BASE_COLOR_MAP", "METALLIC_ROUGHNESS_MAP",
                                    "NORMAL_MAP",     "OCCLUSION_MAP",
                                    "EMISSIVE_MAP",   "TRANSMISSION_MAP",
                                    "UNLIT",          "GRID",
                                    "LAMPS",          "PLAN",
                                    "MARKING",        "SLOPES",
                                    "BACKS",          "CREASES",
                                    "MASK",           "BLEND",
                                    "GLASS",          "TINT",
                                    "FLATTEN"};
constexpr std::array sampler_names{"base_color_map",   "metallic_roughness_map",
                                   "normal_map",       "occlusion_map",
                                   "emissive_map",     "transmission_map",
                                   "shadow_maps",      "ambient_map",
                                   "ambient_lean_map", "ambient_share_map",
                                   "lamp_shadows",     "lamp_records",
                                   "lamp_lists",       "probe_slots",
                                   "probe_records",    "probe_walls"};
constexpr GLsizei longest_log = 4096;

/// GLSL has no #include of its own.
std::string with_includes(std::string_view name) {
    constexpr std::string_view directive = "#include \"";
    std::string source;
    for (std::string_view text = shader_file(name); !text.empty();) {
        const std::string_view line = take_line(text);
        if (line.starts_with(directive)) {
            source += with_includes(line.substr(directive.size(), line.size() - directive.size() - 1));
        } else {
            source.append(line) += '\n';
        }
    }
    return source;
}

/// Returns what the compiler said.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    std::array<char, longest_log> log{};
    glGetShaderInfoLog(shader, longest_log, nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}
} // namespace

Program::Program(const std::string& vertex, const std::string& fragment) : name_(glCreateProgram()) {
    std::string messages = attach_shader(name_, GL_VERTEX_SHADER, vertex);
    messages += attach_shader(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, longest_log> log{};
        glGetProgramInfoLog(name_, longest_log, nullptr, log.data());
        glDeleteProgram(name_);
        throw Error(fmt::format("the graphics driver refused a shader: {}{}", messages, log.data()));
    }
    connect();
}

// GLSL 3.30 cannot say where its blocks and samplers are bound.
void Program::connect() const {
    use();
    for (const auto& [block, binding] : {std::pair{"FrameBlock", frame_binding}, {"MaterialBlock", material_binding}}) {
        const GLuint index = glGetUniformBlockIndex(name_, block);
        if (index != GL_INVALID_INDEX) glUniformBlockBinding(name_, index, binding);
    }
    for (int index = 0; index < std::ssize(sampler_names); ++index)
        glUniform1i(uniform(sampler_names.at(index)), index);
}

Programs::Programs(const Preset& preset, const DriverQuirks& driver)
    : preamble_(fmt::format("{}#define CASCADES {}\n#define SHADOW_TAPS {}\n", shader_version(), preset.cascades,
                            preset.shadow_taps)) {
    preamble_ += fmt::format("#define SHADOW_SIZE {}.0\n#define SHADOW_SLACK {}\n#define SHADOW_REACH {:.1f}\n",
                             preset.shadow_size, Preset::shadow_slack, fmt::join(preset.shadow_reach, ","));
    if (preset.detail) preamble_ += "#define DETAIL\n";
    if (preset.samples > 1) preamble_ += "#define MULTISAMPLE\n";
    if (!driver.clip_control) preamble_ += "#define OWN_DEPTH\n";
    if (driver.software && preset.anisotropy > 1) preamble_ += "#define OWN_ANISOTROPY\n";
}

const Program& Programs::use(std::string_view vertex, std::string_view fragment, Features features) {
    features |= common_;
    auto found = built_.find({features, vertex, fragment});
    if (found == built_.end()) {
        std::string head = preamble_;
        for (std::size_t bit = 0; bit < feature_macros.size(); ++bit) {
            if ((features >> bit & 1U) != 0) head += fmt::format("#define {}\n", feature_macros.at(bit));
        }
        const std::tuple key{features, vertex, fragment};
        found = built_.try_emplace(key, head + with_includes(vertex), head + with_includes(fragment)).first;
    }
    found->second.use();
    return found->second;
}

Features Programs::simplified(std::string_view vertex, std::string_view fragment, Features features,
                              Features unneeded) {
    const Features simpler = features & ~unneeded;
    if (simpler == features || built_.contains({simpler | common_, vertex, fragment})) return simpler;
    return std::exchange(may_simplify_, false) ? simpler : features;
}
} // namespace amble::gpu
