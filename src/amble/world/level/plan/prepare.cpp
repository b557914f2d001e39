#include "amble/support/text.hpp"
#include "amble/world/level/plan/loader.hpp"

namespace amble::planning {
namespace {
class PlannedSite final : public Site {
public:
    PlannedSite(Loader& loader, PlannedObject& object, const Affine& placement, const Source& source)
        : loader_(loader), object_(object), placement_(placement), source_(source) {}

    [[nodiscard]] const Affine& placement() const override { return placement_; }
    [[nodiscard]] bool presented() const override { return loader_.options.images; }
    std::optional<std::filesystem::path> find_file(const std::string& name) override {
        return loader_.find_file(source_, name);
    }
    std::shared_ptr<const Image> image(const std::string& name) override { return loader_.image(source_, name); }
    void warn(const std::string& warning) override {
        loader_.warn(*source_.file, "object " + quote(object_.name) + ": " + warning);
    }
    void replace_collision() override { object_.replaced = true; }
    void require_convex_collision() override { object_.convex = true; }
    void set_surface(const Collider::Definition& surface) override {
        object_.surface = std::make_shared<const Collider::Definition>(surface);
    }
    void set_mesh(std::shared_ptr<const MeshData> mesh, std::optional<Shape> shape) override {
        object_.mesh = std::move(mesh);
        object_.shape = std::move(shape);
    }

private:
    Loader& loader_;
    PlannedObject& object_;
    const Affine& placement_;
    const Source& source_;
};

void prepare_component(Loader& loader, PlannedObject& object, const Affine& placement, PlannedComponent& component) {
    PlannedSite site(loader, object, placement, component.source);
    try {
        component.fit = component.prepare(site);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        if (component.source.line != 0) throw component_error(object, component, error);
        site.warn("its " + component.type + " was left out: " + error.what());
    }
    component.prepare = nullptr;
}
} // namespace

void prepare_components(Loader& loader, Plan& plan) {
    const std::vector<Affine> placements = plan.placements();
    for (std::size_t i = 0; i < plan.objects.size(); ++i)
        for (PlannedComponent& component : plan.objects[i].components)
            prepare_component(loader, plan.objects[i], placements[i], component);
}
} // namespace amble::planning
