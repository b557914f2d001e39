#include "page/reader.hpp"

#include <algorithm>
#include <bit>
#include <typeindex>

#include <webp/decode.h>

#include "page/columns.hpp"
#include "page/format.hpp"
#include "page/light_codec.hpp"
#include "page/limits.hpp"

namespace amble::page {
namespace {
/// The mirror of BundleWriter.
class BundleReader {
public:
    explicit BundleReader(std::string_view joined) : streams_(split_streams<stream::count>(joined)) {}

    ReadBundle read() && {
        take(read_.bundle);
        const auto has_model = [](const BundledModel& each) { return each.model != nullptr; };
        if (!std::ranges::all_of(read_.bundle.models, has_model)) fail_as_damaged();
        return std::move(read_);
    }

private:
    ByteReader& structure() { return streams_[stream::structure]; }

    /// A count of things that each take a byte or more of `holder`.
    std::size_t take_count(const ByteReader& holder) {
        const std::uint64_t count = structure().take_unsigned();
        holder.require(count);
        return static_cast<std::size_t>(count);
    }

    void take(std::string& text) { text = streams_[stream::text].take_text(); }
    void take(std::vector<std::filesystem::path>& /*sources*/) {}

    void take(std::vector<std::uint32_t>& indices) {
        indices.resize(take_count(streams_[stream::indices]));
        std::uint32_t next = 0;
        for (std::uint32_t& index : indices) {
            index = next - static_cast<std::uint32_t>(streams_[stream::indices].take_signed());
            next = std::max(next, index + 1);
        }
    }

    template <std::floating_point Real>
    void take(std::vector<Real>& values) {
        values =
            take_column<Real>(take_count(streams_[stream::ranks]), streams_[stream::tables], streams_[stream::ranks]);
    }

    template <FloatVector Vector>
    void take(std::vector<Vector>& values, std::size_t ranks = stream::ranks) {
        values.resize(take_count(streams_.at(ranks)));
        for (int axis = 0; axis < Vector::length(); ++axis) {
            const std::vector column = take_column<float>(values.size(), streams_[stream::tables], streams_.at(ranks));
            for (std::size_t i = 0; i < values.size(); ++i) values[i][axis] = column[i];
        }
    }

    void take(Primitive& primitive) {
        auto& [positions, normals, uvs, colors, indices, material, deformation] = primitive;
        take(positions);
        take(normals, stream::normal_ranks);
        for (Vec3& normal : normals) normal = length_squared(normal) > 0 ? glm::normalize(normal) : normal;
        for (std::vector<Vec2>& set : uvs) take(set, stream::uv_ranks);
        take_all(colors, indices, material, deformation);

        const std::size_t vertices = positions.size();
        for (const std::size_t size : {normals.size(), uvs[0].size(), uvs[1].size(), colors.size()})
            if (size != 0 && size != vertices) fail_as_damaged();
        if (indices.size() % 3 != 0 ||
            std::ranges::any_of(indices, [&](std::uint32_t each) { return each >= vertices; }))
            fail_as_damaged();
    }

    template <class Value>
    void take(std::shared_ptr<const Value>& shared) {
        const std::uint64_t number = structure().take_unsigned();
        if (number == 0) return;
        if (number == shared_.size() + 1) {
            const auto made = std::make_shared<Value>();
            shared_.emplace_back(typeid(Value), made);
            if constexpr (std::is_same_v<Value, Image>) {
                if (structure().take_unsigned() != 0) read_.images.push_back(made);
            } else {
                take(*made);
            }
        }
        if (number > shared_.size() || shared_[static_cast<std::size_t>(number - 1)].first != typeid(Value))
            fail_as_damaged();
        shared = std::static_pointer_cast<const Value>(shared_[static_cast<std::size_t>(number - 1)].second);
    }

    template <class Value>
    void take(Value& value) {
        if constexpr (std::is_same_v<Value, float>) {
            value = std::bit_cast<float>(static_cast<std::uint32_t>(reversed_bytes(structure().take_unsigned()) >> 32));
        } else if constexpr (std::is_same_v<Value, double>) {
            value = std::bit_cast<double>(reversed_bytes(structure().take_unsigned()));
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            value = static_cast<Value>(structure().take_signed());
        } else if constexpr (GlmType<Value>) {
            for (int i = 0; i < Value::length(); ++i) take(value[i]);
        } else if constexpr (is_instance_of<Value, std::optional>) {
            if (structure().take_unsigned() != 0) take(value.emplace(typename Value::value_type{}));
        } else if constexpr (is_instance_of<Value, std::vector>) {
            // It grows as it is read, so that a false count takes no memory.
            for (std::uint64_t left = structure().take_unsigned(); left > 0; --left) take(value.emplace_back());
        } else {
            visit_bundle_members(value, [this](auto&... members) { this->take_all(members...); });
        }
    }

    void take_all(auto&... values) { (take(values), ...); }

    std::array<ByteReader, stream::count> streams_;
    std::vector<std::pair<std::type_index, std::shared_ptr<const void>>> shared_;
    ReadBundle read_;
};

void decode_webp(std::string_view file, Image& image) {
    constexpr int channels = 4;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
    if (WebPGetInfo(bytes, file.size(), &image.width, &image.height) == 0 ||
        std::max(image.width, image.height) > longest_image_side)
        fail_as_damaged();
    image.pixels.resize(std::size_t{channels} * image.width * image.height);
    if (WebPDecodeRGBAInto(bytes, file.size(), image.pixels.data(), image.pixels.size(), channels * image.width) ==
        nullptr)
        fail_as_damaged();
}
} // namespace

ReadBundle read_bundle(std::string_view streams) {
    return BundleReader(streams).read();
}

Unpacker::Unpacker(std::string payload) : payload_(std::move(payload)) {
    ByteReader parts(payload_);
    read_ = read_bundle(decompress(parts.take_text()));
    const std::string_view light = parts.take_text();
    light_ =
        std::make_shared<const light::ProbeField>(light.empty() ? light::ProbeField{} : read_light(decompress(light)));
    while (image_files_.size() < read_.images.size()) image_files_.push_back(parts.take_text());
}

bool Unpacker::step() {
    if (decoded_ == image_files_.size()) return false;
    decode_webp(image_files_[decoded_], *read_.images[decoded_]);
    ++decoded_;
    return true;
}

double Unpacker::progress() const {
    return static_cast<double>(decoded_ + 1) / static_cast<double>(image_files_.size() + 1);
}
} // namespace amble::page
