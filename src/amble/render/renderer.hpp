#pragma once
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "amble/render/frame.hpp"
#include "amble/render/quality.hpp"

namespace amble {
namespace light {
struct ProbeField;
}

struct RendererOptions {
    std::optional<Quality> quality; ///< By default low on a software renderer, and else high.
    bool culling = true;            ///< Off, nothing is left out for being outside the view.
    bool clip_control = true;       ///< Off, depth is kept as on a driver without GL_ARB_clip_control.
    std::optional<bool> software;   ///< Whether the CPU draws. By default the device's name decides.
    bool depth_clamp = true;        ///< Off, the sun's shadows are drawn as in a browser without EXT_depth_clamp.
    std::shared_ptr<const light::ProbeField> stored_light; ///< From light::light_to_store(), for the level to be drawn.
};

/// What one picture took.
struct FrameStats {
    std::size_t draw_calls = 0;   ///< In all passes.
    std::size_t triangles = 0;    ///< In all passes.
    std::size_t shadow_maps = 0;  ///< Those of the sun that were drawn from nothing; the rest were kept.
    std::size_t lamp_shadows = 0; ///< Likewise, the lamps whose shadows were drawn.
    float exposure = 1;
};

/// What is held on the GPU for meshes that are still alive.
struct GpuUsage {
    std::size_t meshes = 0;
    std::size_t textures = 0;
    std::size_t bytes = 0;
    std::size_t probe_bytes = 0; ///< Of bounced light, which `bytes` leaves out.
};

/// Draws Frames with OpenGL 3.3 or WebGL 2. It needs one current context, from a window or a HeadlessContext, all its
/// life. Meshes and images go to the GPU when first drawn, must not change after that, and leave it when they are
/// destroyed.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    [[nodiscard]] Quality quality() const;
    /// It stays low in a browser that cannot draw into textures of floats.
    void set_quality(Quality quality);

    /// Sends one primitive of a mesh and its textures to the GPU, and builds its shaders for frames lit like `scene`,
    /// so that no later frame waits for them. The last picture is lost.
    void prepare(const std::shared_ptr<const MeshData>& mesh, std::size_t primitive, const Frame& scene);

    /// Waits for the frame's bounced light, and adapts the exposure to it at once. The last picture is lost.
    void settle(const Frame& frame, PictureSize size);

    /// Draws into a picture of the Renderer's own. Throws an Error if the driver cannot make one of that size.
    FrameStats draw(const Frame& frame, PictureSize size);
    /// Stretches the last picture over the window, which is `size`, and leaves the window bound for an overlay.
    void present(PictureSize size);
    /// The last picture, in sRGB and opaque.
    [[nodiscard]] Image read_picture();

    [[nodiscard]] GpuUsage usage() const;
    /// The errors that OpenGL has reported since the last call, through KHR_debug where it exists.
    [[nodiscard]] std::vector<std::string> take_errors();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The name of what draws for the current context, such as "llvmpipe".
[[nodiscard]] std::string graphics_device();
} // namespace amble
