#pragma once
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "amble/render/gpu/objects.hpp"
#include "amble/render/preset.hpp"

namespace amble::gpu {
/// Each is a macro of the same name in the shaders. The maps come first, in the order of their texture units.
/// A software renderer takes a third of a second to build a variant, so there should be few.
/// Draws are sorted by these bits, so that masks, which defeat early depth tests, come last.
using Features = unsigned;
namespace feature {
enum : Features {
    base_color_map = 1U << 0,
    metallic_roughness_map = 1U << 1,
    normal_map = 1U << 2,
    occlusion_map = 1U << 3,
    emissive_map = 1U << 4,
    transmission_map = 1U << 5,
    unlit = 1U << 6,
    grid = 1U << 7,
    lamps = 1U << 8,
    plan = 1U << 9,
    marking = 1U << 10,
    slopes = 1U << 11,
    backs = 1U << 12,
    creases = 1U << 13,
    mask = 1U << 14,
    blend = 1U << 15,
    glass = 1U << 16,
    tint = 1U << 17,
    flatten = 1U << 18,
};
} // namespace feature

constexpr int material_maps = 6;

/// The texture units after the material's. Each is a sampler of the same name in the shaders. WebGL 2 promises 16.
namespace unit {
enum : int {
    shadow_maps = material_maps,
    ambient_map,
    ambient_lean_map,
    ambient_share_map,
    lamp_shadows,
    lamp_records,
    lamp_lists,
    probe_slots,
    probe_records,
    probe_walls,
};
} // namespace unit

constexpr GLuint frame_binding = 0;
constexpr GLuint material_binding = 1;

/// The text of a file in shaders/, which the build puts into the program.
[[nodiscard]] std::string_view shader_file(std::string_view name);

class Program {
public:
    /// Takes whole GLSL sources. Throws an Error with the driver's log.
    Program(const std::string& vertex, const std::string& fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }
    [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }

private:
    void connect() const;

    GLuint name_;
};

/// What shaders must make up for.
struct DriverQuirks {
    bool clip_control = true; ///< Without it, fragments write their own depth.
    bool depth_clamp = true;  ///< Without it, the casters of the sun's shadows do.
    bool software = false;    ///< Its anisotropic filtering is not used.
};

/// Builds each variant of a pair of shaders when it is first needed.
class Programs {
public:
    Programs(const Preset& preset, const DriverQuirks& driver);

    /// Adds these to the features of every variant from now on.
    void set_common(Features features) { common_ = features; }

    /// Makes the variant current. The names are those of files in shaders/, and must outlive this.
    const Program& use(std::string_view vertex, std::string_view fragment, Features features = 0);

    /// `features` without `unneeded` if that quicker variant is built or may be built now, and otherwise as they are.
    [[nodiscard]] Features simplified(std::string_view vertex, std::string_view fragment, Features features,
                                      Features unneeded);

    /// Lets simplified() ask for one more variant. Once a frame, this spreads the wait for them.
    void allow_simpler_variant() { may_simplify_ = true; }

private:
    bool may_simplify_ = false;
    std::string preamble_;
    Features common_ = 0;
    std::map<std::tuple<Features, std::string_view, std::string_view>, Program> built_;
};
} // namespace amble::gpu
