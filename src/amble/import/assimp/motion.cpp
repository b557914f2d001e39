#include "amble/import/assimp/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "amble/import/assimp/axes.hpp"
#include "amble/import/assimp/deformation_builder.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
using Property = AnimationChannel::Property;
using TransformChannels = std::array<AnimationChannel, 3>; ///< Translation, rotation and scale. Any may have no keys.

TransformChannels empty_channels(std::size_t place) {
    const int node = static_cast<int>(place);
    return {{{.node = node, .property = Property::translation},
             {.node = node, .property = Property::rotation, .width = 4},
             {.node = node, .property = Property::scale}}};
}

void add_key(AnimationChannel& channel, double seconds, std::initializer_list<double> value) {
    channel.times.push_back(static_cast<float>(std::clamp(seconds, -limits::coordinate, limits::coordinate)));
    channel.values.insert(channel.values.end(), value);
}

TransformChannels channels_of(const aiNodeAnim& source, std::size_t place, double seconds_a_tick) {
    TransformChannels channels = empty_channels(place);
    for (const aiVectorKey& key : std::span(source.mPositionKeys, source.mNumPositionKeys))
        add_key(channels[0], key.mTime * seconds_a_tick, {key.mValue.x, key.mValue.y, key.mValue.z});
    for (const aiQuatKey& key : std::span(source.mRotationKeys, source.mNumRotationKeys))
        add_key(channels[1], key.mTime * seconds_a_tick, {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    for (const aiVectorKey& key : std::span(source.mScalingKeys, source.mNumScalingKeys))
        add_key(channels[2], key.mTime * seconds_a_tick, {key.mValue.x, key.mValue.y, key.mValue.z});
    return channels;
}

void check_scene_keys(const ImportJob& job, const AnimationChannel& channel, const AnimationClip& clip,
                      const Draft& draft) {
    const auto finite = [](double number) { return std::isfinite(number); };
    if (std::ranges::all_of(channel.times, finite) && std::ranges::is_sorted(channel.times) &&
        std::ranges::all_of(channel.values, finite))
        return;
    job.fail(fmt::format("node {}: the clip {} has keys that are out of order or not finite",
                         quote(draft.nodes[channel.node].name), quote(clip.name)));
}

Affine matrix_at(const TransformChannels& channels, double seconds) {
    std::array<std::array<double, 4>, 3> values{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};
    for (std::size_t i = 0; i < channels.size(); ++i)
        if (!channels[i].times.empty()) sample_channel(channels[i], seconds, values[i]);
    const auto& [t, r, s] = values;
    return to_affine({{t[0], t[1], t[2]}, {r[3], r[0], r[1], r[2]}, {s[0], s[1], s[2]}});
}

// The animated links of one node's chain, by name.
using AnimatedLinks = std::map<std::string, TransformChannels, std::less<>>;

// The times of all their keys and, since a node that turns about a pivot moves along an arc, of each tick between.
std::vector<float> resampling_times(const ImportJob& job, const AnimatedLinks& links) {
    constexpr double rate = 60;
    std::vector<float> times;
    for (const auto& [name, channels] : links)
        for (const AnimationChannel& channel : channels)
            times.insert(times.end(), channel.times.begin(), channel.times.end());
    if (times.empty()) return times;
    const double ticks = std::max(0.0f, std::ranges::max(times)) * rate;
    constexpr std::size_t numbers_a_key = 13;
    job.check_limit(static_cast<std::uintmax_t>(ticks) * numbers_a_key, limits::key_numbers, "numbers in keys");
    for (int tick = 0; tick < ticks; ++tick) times.push_back(static_cast<float>(tick / rate));
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

// Multiplies a chain out into the keys of one node.
TransformChannels resampled(const ImportJob& job, std::span<const aiNode* const> chain, const AnimatedLinks& links,
                            std::size_t place) {
    TransformChannels channels = empty_channels(place);
    for (const float seconds : resampling_times(job, links)) {
        Affine matrix;
        for (const aiNode* link : chain) {
            const auto animated = links.find(link->mName.C_Str());
            matrix = matrix * (animated == links.end() ? affine_of(link->mTransformation)
                                                       : matrix_at(animated->second, seconds));
        }
        DraftNode parts;
        parts.set_matrix(matrix);
        const auto& [t, r, s] = parts.transform;
        const DVec3 scale = glm::determinant(matrix.linear) == 0 ? DVec3(0) : s;
        add_key(channels[0], seconds, {t.x, t.y, t.z});
        add_key(channels[1], seconds, {r.x, r.y, r.z, r.w});
        add_key(channels[2], seconds, {scale.x, scale.y, scale.z});
    }
    return channels;
}

// assimp gives a morph target as whole vectors, and not as offsets.
std::vector<Vec3> offsets_between(const aiVector3D* base, const aiVector3D* target, std::size_t count) {
    std::vector<Vec3> offsets;
    for (std::size_t i = 0; base != nullptr && target != nullptr && i < count; ++i) {
        const aiVector3D offset = target[i] - base[i];
        offsets.emplace_back(offset.x, offset.y, offset.z);
        if (!is_finite(offsets.back())) offsets.back() = Vec3(0);
    }
    return offsets;
}

// Relative to the root, whose own matrix assimp sets last.
Affine placement_of(const aiNode* node) {
    Affine placement;
    for (; node != nullptr && node->mParent != nullptr; node = node->mParent)
        placement = affine_of(node->mTransformation) * placement;
    return placement;
}

double difference_between(const Affine& a, const Affine& b) {
    double sum = 0;
    for (const DVec3& point : {DVec3(0), DVec3(1, 0, 0), DVec3(0, 1, 0), DVec3(0, 0, 1)})
        sum += distance(a * point, b * point);
    return sum;
}
} // namespace

SceneMotion::SceneMotion(ImportJob& job, const aiScene& scene, const aiScene& named,
                         std::span<const aiNode* const> sources)
    : job_(job), named_(named), is_fbx_(&scene == &named), chains_(sources.size()) {
    // The two readings have trees of the same shape.
    std::map<const aiNode*, const aiNode*> twins;
    for (std::vector<std::pair<const aiNode*, const aiNode*>> open{{scene.mRootNode, named.mRootNode}};
         !open.empty();) {
        const auto [node, twin] = open.back();
        open.pop_back();
        twins[node] = twin;
        for (unsigned i = 0; i < std::min(node->mNumChildren, twin->mNumChildren); ++i)
            open.emplace_back(node->mChildren[i], twin->mChildren[i]);
    }
    const std::set<const aiNode*> drafted(sources.begin(), sources.end());
    for (std::size_t place = 0; place < sources.size(); ++place) {
        for (const aiNode* link = sources[place]; link != nullptr && link != scene.mRootNode; link = link->mParent) {
            if ((link != sources[place] && drafted.contains(link)) || !twins.contains(link)) break;
            chains_[place].push_back(twins[link]);
            places_.try_emplace(twins[link]->mName.C_Str(), place);
        }
        std::ranges::reverse(chains_[place]);
    }
}

std::shared_ptr<const Deformation> SceneMotion::deformation(const aiMesh& mesh, std::vector<std::uint32_t> vertices,
                                                            const Primitive& primitive, std::size_t first_joint) {
    job_.count(offsets_, std::size_t{mesh.mNumAnimMeshes} * mesh.mNumVertices, limits::morph_offsets, "morph offsets");
    DeformationBuilder builder(mesh, std::move(vertices), primitive);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone)
        for (const aiVertexWeight& hold : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights))
            builder.add_influence(hold.mVertexId, first_joint + bone, hold.mWeight);
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        const std::size_t count = target->mNumVertices == mesh.mNumVertices ? mesh.mNumVertices : 0;
        builder.add_target(offsets_between(mesh.mVertices, target->mVertices, count),
                           offsets_between(mesh.mNormals, target->mNormals, count));
    }
    return std::move(builder).finish();
}

void SceneMotion::note_deformation(std::span<const unsigned> meshes, std::size_t place, Draft& draft) {
    SkinBinding skin{.node = static_cast<int>(place)};
    std::vector<double>& weights = draft.nodes[place].morph_weights;
    for (const unsigned index : meshes) {
        if (index >= named_.mNumMeshes) return;
        const aiMesh& mesh = *named_.mMeshes[index];
        weights.resize(std::max<std::size_t>(weights.size(), mesh.mNumAnimMeshes));
        job_.count(joints_, mesh.mNumBones, limits::skin_joints, "joints of skins");
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = places_.find(bone->mName.C_Str());
            if (joint == places_.end()) return warn_of_absent_joints(job_);
            skin.joints.push_back(static_cast<int>(joint->second));
            skin.inverse_binds.push_back(affine_of(bone->mOffsetMatrix));
        }
    }
    if (skin.joints.empty()) return;
    if (is_fbx_) mend_fbx_binds(skin);
    draft.skins.push_back(std::move(skin));
}

// An FBX bone's matrix should end with the mesh's placement. Some versions of assimp, such as 5.4, put the local matrix
// of the mesh's parent there. The reading that leaves the mesh nearer to its own node is the right one.
void SceneMotion::mend_fbx_binds(SkinBinding& skin) const {
    const std::vector<const aiNode*>& chain = chains_[skin.node];
    if (chain.empty()) return;
    const aiNode* parent = chain.front()->mParent;
    const Affine local = parent->mParent != nullptr ? affine_of(parent->mTransformation) : Affine();
    if (determinant(local.linear) == 0) return;
    const Affine mesh = placement_of(chain.back());
    const Affine correction = inverse(local) * mesh;
    double gain = 0;
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const Affine posed = placement_of(chains_[skin.joints[i]].back()) * skin.inverse_binds[i];
        gain += difference_between(posed, mesh) - difference_between(posed * correction, mesh);
    }
    if (gain > 0)
        for (Affine& bind : skin.inverse_binds) bind = bind * correction;
}

std::vector<AnimationClip> SceneMotion::read_clips(const Draft& draft) {
    job_.check_limit(named_.mNumAnimations, limits::clips, "clips");
    std::vector<AnimationClip> clips;
    for (const aiAnimation* source : std::span(named_.mAnimations, named_.mNumAnimations)) {
        AnimationClip& clip = clips.emplace_back(AnimationClip{.name = valid_utf8(source->mName.C_Str())});
        if (clip.name.empty()) clip.name = fmt::format("clip {}", clips.size());
        constexpr double usual_rate = 25; // assimp's, for a file that states none.
        const double seconds_a_tick = 1 / (source->mTicksPerSecond > 0 ? source->mTicksPerSecond : usual_rate);

        std::map<std::size_t, AnimatedLinks> animated;
        for (const aiNodeAnim* keys : std::span(source->mChannels, source->mNumChannels)) {
            const auto found = places_.find(keys->mNodeName.C_Str());
            if (found == places_.end()) continue;
            const auto& [name, place] = *found;
            for (const AnimationChannel& channel : animated[place][name] = channels_of(*keys, place, seconds_a_tick))
                check_scene_keys(job_, channel, clip, draft);
        }
        for (auto& [place, links] : animated) {
            TransformChannels channels = chains_[place].size() == 1 ? std::move(links.begin()->second)
                                                                    : resampled(job_, chains_[place], links, place);
            for (AnimationChannel& channel : channels) add_channel(std::move(channel), clip);
        }
        for (const aiMeshMorphAnim* keys : std::span(source->mMorphMeshChannels, source->mNumMorphMeshChannels))
            add_morph_channel(*keys, seconds_a_tick, draft, clip);
    }
    return clips;
}

void SceneMotion::add_morph_channel(const aiMeshMorphAnim& source, double seconds_a_tick, const Draft& draft,
                                    AnimationClip& clip) {
    // For an FBX, assimp puts a star and the number of the mesh after the node's name.
    const std::string_view name = source.mName.C_Str();
    auto found = places_.find(name);
    if (found == places_.end()) found = places_.find(name.substr(0, name.rfind('*')));
    if (found == places_.end() || draft.nodes[found->second].morph_weights.empty()) return;
    AnimationChannel channel{.node = static_cast<int>(found->second),
                             .property = Property::weights,
                             .width = draft.nodes[found->second].morph_weights.size()};
    job_.check_limit(channel.width * source.mNumKeys, limits::key_numbers, "numbers in keys");
    std::vector<double> weights(channel.width); // A key names only the targets that have a key at its time.
    // If an FBX's clip has no stated start and moves no node, assimp counts its time from 10^10.
    constexpr double long_ago = -1e9;
    const double start = source.mNumKeys > 0 && source.mKeys[0].mTime < long_ago ? source.mKeys[0].mTime : 0;
    for (const aiMeshMorphKey& key : std::span(source.mKeys, source.mNumKeys)) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
            if (key.mValues[i] < weights.size()) weights[key.mValues[i]] = key.mWeights[i];
        add_key(channel, (key.mTime - start) * seconds_a_tick, {});
        channel.values.insert(channel.values.end(), weights.begin(), weights.end());
    }
    check_scene_keys(job_, channel, clip, draft);
    add_channel(std::move(channel), clip);
}

void SceneMotion::add_channel(AnimationChannel channel, AnimationClip& clip) {
    if (channel.times.empty()) return;
    job_.count(channels_, 1, limits::channels, "animation channels");
    job_.count(numbers_, channel.times.size() + channel.values.size(), limits::key_numbers, "numbers in keys");
    clip.duration = std::max<double>(clip.duration, channel.times.back());
    clip.channels.push_back(std::move(channel));
}
} // namespace amble::importing
