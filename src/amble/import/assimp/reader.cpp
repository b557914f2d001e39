#include "amble/import/assimp/reader.hpp"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
constexpr std::size_t longest_message = 200; // Bytes: assimp quotes whole stretches of a file.

// Reports progress as assimp reads on.
class ServedStream : public Assimp::MemoryIOStream {
public:
    ServedStream(std::string_view bytes, const ImportJob* job)
        : MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), job_(job) {}

    std::size_t Read(void* into, std::size_t size, std::size_t count) override {
        if (size == 0) return 0;
        if (job_ != nullptr && Tell() > 0) {
            const double share = static_cast<double>(Tell()) / static_cast<double>(FileSize());
            job_->report(ImportJob::assimp_stage, glm::mix(ImportJob::mending_done, ImportJob::assimp_done, share));
        }
        return MemoryIOStream::Read(into, size, count);
    }

private:
    const ImportJob* job_;
};

class ServedSystem : public Assimp::IOSystem {
public:
    ServedSystem(const ImportJob& job, const ServedFiles& files) : job_(job), files_(files) {}

    bool Exists(const char* name) const override { return files_.contains(name); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto file = files_.find(name);
        return file == files_.end() ? nullptr : new ServedStream(file->second, files_.size() == 1 ? &job_ : nullptr);
    }

private:
    const ImportJob& job_;
    const ServedFiles& files_;
};
} // namespace

std::unique_ptr<aiScene> read_with_assimp(const ImportJob& job, const ServedFiles& files, const std::string& name,
                                          const AssimpOptions& options) {
    job.report(ImportJob::assimp_stage, ImportJob::mending_done);
    Assimp::Importer importer;
    importer.SetIOHandler(new ServedSystem(job, files)); // The importer deletes it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, options.fbx_animations);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, options.naming == ColladaNaming::names);
    if (importer.ReadFile(name, 0) == nullptr) {
        const std::string cause = options.looks_whole
                                      ? "looks whole, but assimp cannot read it; export it as glTF instead. It says: "
                                      : "is damaged or cut short; assimp says: ";
        job.fail(cause + printable(trim(std::string_view(importer.GetErrorString()).substr(0, longest_message))));
    }
    job.report("building meshes", ImportJob::assimp_done);
    return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
}
} // namespace amble::importing
