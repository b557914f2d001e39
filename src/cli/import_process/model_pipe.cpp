#include "cli/import_process/model_pipe.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

namespace amble::cli {
namespace {
// Small values travel in blocks of up to this many bytes, each after its length. Larger ones go straight from and
// into their vectors.
constexpr std::size_t pipe_block = 1 << 16;

// These two list the members by name, so that adding one to a struct is a compile error here.
template <class Channel, class Value>
void exchange_motion_members(Channel& pipe, Value& value) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, AnimationChannel>) {
        auto& [node, property, interpolation, width, times, values] = value;
        pipe.all(node, property, interpolation, width, times, values);
    } else if constexpr (std::is_same_v<Plain, AnimationClip>) {
        auto& [name, duration, channels] = value;
        pipe.all(name, duration, channels);
    } else if constexpr (std::is_same_v<Plain, MorphTarget>) {
        auto& [positions, normals, bounds] = value;
        pipe.all(positions, normals, bounds);
    } else if constexpr (std::is_same_v<Plain, Deformation>) {
        auto& [positions, normals, bounds, targets, influences, first_influence, to_mesh] = value;
        pipe.all(positions, normals, bounds, targets, influences, first_influence, to_mesh);
    } else if constexpr (std::is_same_v<Plain, SkinBinding>) {
        auto& [node, joints, inverse_binds] = value;
        pipe.all(node, joints, inverse_binds);
    } else if constexpr (std::is_same_v<Plain, declared::Geometry>) {
        auto& [kind, size, height, top_radius, bottom_radius, double_sided, mesh] = value;
        pipe.all(kind, size, height, top_radius, bottom_radius, double_sided, mesh);
    } else if constexpr (std::is_same_v<Plain, declared::CollisionFilter>) {
        auto& [systems, accepted, refused, exclusive] = value;
        pipe.all(systems, accepted, refused, exclusive);
    } else if constexpr (std::is_same_v<Plain, declared::Volume>) {
        auto& [geometry, trigger, material, filter] = value;
        pipe.all(geometry, trigger, material, filter);
    } else if constexpr (std::is_same_v<Plain, declared::JointDescription>) {
        auto& [limits, drives] = value;
        pipe.all(limits, drives);
    } else {
        auto& [node, frame, volumes, motion, joint, connected_node, connected_frame, collide] = value;
        pipe.all(node, frame, volumes, motion, joint, connected_node, connected_frame, collide);
    }
}

template <class Channel, class Value>
void exchange_members(Channel& pipe, Value& value) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, Image>) {
        auto& [name, width, height, pixels] = value;
        pipe.all(name, width, height, pixels);
    } else if constexpr (std::is_same_v<Plain, Texture>) {
        auto& [image, uv_set, uv_transform, wrap_u, wrap_v, nearest] = value;
        pipe.all(image, uv_set, uv_transform, wrap_u, wrap_v, nearest);
    } else if constexpr (std::is_same_v<Plain, Material>) {
        auto& [name, color, metallic, roughness, emissive, normal_scale, occlusion, color_map, metal_map, normal_map,
               occlusion_map, emissive_map, alpha_mode, alpha_cutoff, double_sided, unlit, transmission,
               transmission_map] = value;
        pipe.all(name, color, metallic, roughness, emissive, normal_scale, occlusion, color_map, metal_map, normal_map,
                 occlusion_map, emissive_map, alpha_mode, alpha_cutoff, double_sided, unlit, transmission,
                 transmission_map);
    } else if constexpr (std::is_same_v<Plain, Primitive>) {
        auto& [positions, normals, uvs, colors, indices, material, deformation] = value;
        pipe.all(positions, normals, uvs[0], uvs[1], colors, indices, material, deformation);
    } else if constexpr (std::is_same_v<Plain, MeshData>) {
        auto& [name, primitives, bounds] = value;
        pipe.all(name, primitives, bounds);
    } else if constexpr (std::is_same_v<Plain, Node>) {
        auto& [name, parent, transform, mesh, light, camera, extras, morph_weights, pivot, visible, spawn_point] =
            value;
        pipe.all(name, parent, transform, mesh, light, camera, extras, morph_weights, pivot, visible, spawn_point);
    } else if constexpr (std::is_same_v<Plain, Model>) {
        auto& [origin, nodes, images_loaded, missing_textures, warnings, sources, lone_image, clips, skins,
               declares_physics, physics, animation_fault, physics_fault] = value;
        pipe.all(origin, nodes, images_loaded, missing_textures, warnings, sources, lone_image, clips, skins,
                 declares_physics, physics, animation_fault, physics_fault);
    } else if constexpr (std::is_same_v<Plain, PipeMessage>) {
        auto& [kind, text, done, model, sources] = value;
        pipe.all(kind, text, done, model, sources);
    } else {
        exchange_motion_members(pipe, value);
    }
}

template <class Value>
concept Sequence = requires(Value value) { value.resize(0); };

class PipeWriter {
public:
    explicit PipeWriter(Pipe pipe) : pipe_(pipe) {}

    void all(const auto&... values) { (put(values), ...); }

    void flush() {
        if (block_.empty()) return;
        const std::size_t size = block_.size();
        pipe_.write(&size, sizeof size);
        pipe_.write(block_.data(), size);
        block_.clear();
    }

private:
    void put_bytes(const void* bytes, std::size_t size) {
        if (block_.size() + size > pipe_block) flush();
        if (size > pipe_block)
            pipe_.write(bytes, size);
        else if (size > 0)
            block_.append(static_cast<const char*>(bytes), size);
    }

    void put(const std::filesystem::path& path) { put(path.native()); }

    // Its number, from 1, and the first time also its value.
    template <class Value>
    void put(const std::shared_ptr<const Value>& shared) {
        const auto [known, added] = numbers_.try_emplace(shared.get(), numbers_.size());
        put(known->second);
        if (added) put(*shared);
    }

    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (!Sequence<Value>) {
            exchange_members(*this, value);
        } else {
            put(value.size());
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>)
                put_bytes(value.data(), value.size() * sizeof(typename Value::value_type));
            else
                for (const auto& item : value) put(item);
        }
    }

    Pipe pipe_;
    std::string block_;
    std::map<const void*, std::size_t> numbers_{{nullptr, 0}};
};

class PipeReader {
public:
    explicit PipeReader(Pipe pipe) : pipe_(pipe) {}

    void all(auto&... values) { (take(values), ...); }

private:
    void take_bytes(void* bytes, std::size_t size) {
        if (size == 0) return;
        if (size > pipe_block) return pipe_.read(bytes, size);
        if (used_ == block_.size()) {
            std::size_t length = 0;
            pipe_.read(&length, sizeof length);
            block_.resize(std::min(length, pipe_block));
            pipe_.read(block_.data(), block_.size());
            used_ = 0;
        }
        if (size > block_.size() - used_) throw PipeClosed();
        std::memcpy(bytes, block_.data() + std::exchange(used_, used_ + size), size);
    }

    void take(std::filesystem::path& path) {
        std::string text;
        take(text);
        path = text;
    }

    template <class Value>
    void take(std::shared_ptr<const Value>& shared) {
        std::size_t number = 0;
        take(number);
        if (number == shared_.size()) {
            const auto made = std::make_shared<Value>();
            shared_.push_back(made);
            take(*made);
        }
        shared = std::static_pointer_cast<const Value>(shared_.at(number));
    }

    template <class Value>
    void take(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            take_bytes(&value, sizeof value);
        } else if constexpr (!Sequence<Value>) {
            exchange_members(*this, value);
        } else {
            std::size_t size = 0;
            take(size);
            value.resize(size);
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>)
                take_bytes(value.data(), size * sizeof(typename Value::value_type));
            else
                for (auto& item : value) take(item);
        }
    }

    Pipe pipe_;
    std::string block_;
    std::size_t used_ = 0;
    std::vector<std::shared_ptr<const void>> shared_{nullptr};
};
} // namespace

void send_message(Pipe pipe, const PipeMessage& message) {
    PipeWriter writer(pipe);
    writer.all(message);
    writer.flush();
}

PipeMessage receive_message(Pipe pipe) {
    PipeMessage message;
    PipeReader(pipe).all(message);
    return message;
}
} // namespace amble::cli
