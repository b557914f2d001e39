#include "amble/import/assimp/primitives.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <glm/gtc/color_space.hpp>

#include "amble/import/draft.hpp"
#include "amble/import/triangulate.hpp"
#include "amble/model/limits.hpp"

namespace amble::importing {
namespace {
constexpr std::uint32_t unseen = ~0U;

Vec3 to_vec3(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

void add_face(ImportJob& job, const aiMesh& mesh, std::span<const unsigned> face, std::vector<std::uint32_t>& corners) {
    if (std::ranges::any_of(face, [&](unsigned index) { return index >= mesh.mNumVertices; }))
        job.fail("a face has a vertex index that is out of range");
    if (face.size() < 3) return warn_of_loose_lines(job);
    if (face.size() == 3) {
        for (const unsigned index : face) corners.push_back(index);
        return;
    }
    job.check_limit(face.size(), limits::face_corners, "corners in one face");
    std::vector<Vec3> outline;
    outline.reserve(face.size());
    for (const unsigned index : face) outline.push_back(to_vec3(mesh.mVertices[index]));
    for (const std::uint32_t corner : triangulate(outline)) corners.push_back(face[corner]);
}

// Three of the mesh's vertex numbers for each triangle.
std::vector<std::uint32_t> triangle_corners(ImportJob& job, const aiMesh& mesh, std::span<const FaceRun> runs) {
    std::size_t faces = 0;
    for (const FaceRun& run : runs) faces += run.count;
    std::vector<std::uint32_t> corners;
    corners.reserve(3 * faces);
    for (const FaceRun& run : runs)
        for (const aiFace& face : std::span(mesh.mFaces + run.first, run.count))
            add_face(job, mesh, {face.mIndices, face.mNumIndices}, corners);
    return corners;
}

// Tells which of a mesh's vertices hold the same values.
class VertexValues {
public:
    VertexValues(const aiMesh& mesh, bool positions_only) : arrays_{mesh.mVertices} {
        if (positions_only) return;
        for (const aiVector3D* array : {mesh.mNormals, mesh.mTextureCoords[0], mesh.mTextureCoords[1]})
            if (array != nullptr) arrays_.push_back(array);
        colors_ = mesh.mColors[0];
    }

    [[nodiscard]] std::uint64_t hash(std::uint32_t vertex) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t sum = 0;
        const auto mix = [&](float value) {
            sum = (std::rotl(sum, 29) ^ std::bit_cast<std::uint32_t>(value)) * golden_ratio;
        };
        for (const aiVector3D* array : arrays_)
            for (const float value : {array[vertex].x, array[vertex].y, array[vertex].z}) mix(value);
        if (colors_ != nullptr)
            for (const float value : {colors_[vertex].r, colors_[vertex].g, colors_[vertex].b}) mix(value);
        return sum >> 32;
    }

    [[nodiscard]] bool equal(std::uint32_t a, std::uint32_t b) const {
        return std::ranges::all_of(arrays_, [&](const aiVector3D* array) { return same_bits(array[a], array[b]); }) &&
               (colors_ == nullptr || same_bits(colors_[a], colors_[b]));
    }

private:
    // By bits, so that a NaN equals itself and cannot flood the table.
    template <class Value>
    static bool same_bits(const Value& a, const Value& b) {
        using Bits = std::array<std::uint32_t, sizeof(Value) / 4>;
        Bits first, second;
        std::memcpy(first.data(), &a, sizeof a);
        std::memcpy(second.data(), &b, sizeof b);
        return first == second;
    }

    std::vector<const aiVector3D*> arrays_;
    const aiColor4D* colors_ = nullptr;
};

// These two renumber `corners` from 0, and return the mesh's vertex for each new number.
std::vector<std::uint32_t> join_equal_vertices(const VertexValues& values, std::vector<std::uint32_t>& corners) {
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> table(std::bit_ceil(corners.size() + corners.size() / 4), unseen);
    const std::size_t mask = table.size() - 1;
    for (std::uint32_t& corner : corners) {
        std::size_t slot = values.hash(corner) & mask;
        while (table[slot] != unseen && !values.equal(kept[table[slot]], corner)) slot = (slot + 1) & mask;
        if (table[slot] == unseen) {
            table[slot] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(corner);
        }
        corner = table[slot];
    }
    return kept;
}

std::vector<std::uint32_t> drop_unused_vertices(const aiMesh& mesh, std::vector<std::uint32_t>& corners) {
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> numbers(mesh.mNumVertices, unseen);
    for (std::uint32_t& corner : corners) {
        if (numbers[corner] == unseen) {
            numbers[corner] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(corner);
        }
        corner = numbers[corner];
    }
    return kept;
}

template <class Make>
auto gather(std::span<const std::uint32_t> vertices, Make make) {
    std::vector<decltype(make(0U))> values;
    values.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) values.push_back(make(vertex));
    return values;
}

// A file may give normals for some faces only. The other vertices take the mean of their triangles'.
void fill_absent_normals(Primitive& primitive) {
    const auto absent = [](const Vec3& normal) { return normal == Vec3(0); };
    if (std::ranges::all_of(primitive.normals, absent)) primitive.normals = {};
    if (std::ranges::none_of(primitive.normals, absent)) return;
    std::vector<Vec3> sums(primitive.normals.size(), Vec3(0));
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return primitive.positions[primitive.indices[i + k]]; };
        const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k) sums[primitive.indices[i + k]] += normal;
    }
    for (std::size_t i = 0; i < sums.size(); ++i)
        if (absent(primitive.normals[i])) primitive.normals[i] = unit_or_zero(sums[i]);
}

std::vector<Vec4> gather_colors(const aiColor4D* colors, std::span<const std::uint32_t> vertices, bool srgb) {
    // assimp leaves alpha at 0 where the file has none.
    const bool has_alpha = std::ranges::any_of(vertices, [&](std::uint32_t i) { return colors[i].a > 0; });
    return gather(vertices, [&](std::uint32_t i) {
        const Vec3 color(colors[i].r, colors[i].g, colors[i].b);
        return Vec4(srgb ? glm::convertSRGBToLinear(color) : color, has_alpha ? colors[i].a : 1);
    });
}

void gather_looks(const aiMesh& mesh, const MeshReading& reading, std::span<const std::uint32_t> vertices,
                  Primitive& primitive) {
    if (mesh.mNormals != nullptr) {
        primitive.normals = gather(vertices, [&](std::uint32_t i) {
            Vec3 normal = to_vec3(mesh.mNormals[i]);
            if (!reading.pose.empty()) normal = normal_matrix(reading.pose[i].linear) * DVec3(normal);
            return is_finite(normal) ? unit_or_zero(normal) : Vec3(0);
        });
        fill_absent_normals(primitive);
    }
    for (std::size_t set = 0; set < primitive.uvs.size(); ++set) {
        const aiVector3D* uvs = mesh.mTextureCoords[set]; // From the bottom left, whatever the format.
        if (uvs != nullptr)
            primitive.uvs[set] = gather(vertices, [&](std::uint32_t i) { return Vec2(uvs[i].x, 1 - uvs[i].y); });
    }
    if (reading.colors && mesh.mColors[0] != nullptr)
        primitive.colors = gather_colors(mesh.mColors[0], vertices, reading.srgb_colors);
}
} // namespace

Primitive make_primitive(ImportJob& job, const aiMesh& mesh, const MeshReading& reading) {
    const FaceRun all{.count = mesh.mNumFaces};
    Primitive primitive;
    if (mesh.mVertices == nullptr || mesh.mFaces == nullptr) return primitive;
    primitive.indices = triangle_corners(job, mesh, reading.runs.empty() ? std::span(&all, 1) : reading.runs);

    // Most formats reach us with a vertex for every corner. A mesh that already shares them is not worth hashing.
    const bool unshared =
        reading.pose.empty() && reading.sources == nullptr && mesh.mNumVertices >= std::size_t{3} * mesh.mNumFaces;
    const std::vector<std::uint32_t> vertices =
        unshared ? join_equal_vertices(VertexValues(mesh, !job.options.images), primitive.indices)
                 : drop_unused_vertices(mesh, primitive.indices);
    primitive.positions = gather(vertices, [&](std::uint32_t i) {
        const Vec3 position = to_vec3(mesh.mVertices[i]);
        return reading.pose.empty() ? position : Vec3(reading.pose[i] * DVec3(position));
    });
    if (!std::ranges::all_of(primitive.positions, is_finite<float>))
        job.fail("a vertex position is not a finite number");
    if (job.options.images) gather_looks(mesh, reading, vertices, primitive);
    if (reading.sources != nullptr) *reading.sources = vertices;
    return primitive;
}
} // namespace amble::importing
