#include "scene/model.h"

#include "base/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace toon {

glm::dmat4 Placement::matrix() const {
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(rotation), scale);
}

double Clip::seconds() const {
    float last = 0;
    for (const Track& track : tracks)
        last = std::max(last, track.times.back());
    return last;
}

void Model::add(std::string name, Mesh mesh, std::size_t material) {
    nodes.push_back({.name = std::move(name), .shape = shapes.size()});
    shapes.emplace_back().primitives.push_back({std::move(mesh), material});
}

std::size_t Model::bytes() const {
    std::size_t total = 4096;
    for (const Shape& shape : shapes) {
        for (const Primitive& each : shape.primitives)
            total += each.mesh.positions.size() * (32 + 24 * each.morphs.size()) + 4 * each.mesh.indices.size();
    }
    return total;
}

Model modelOf(std::string name, Mesh mesh) {
    Model model{.materials = {{.name = "default", .isAuthored = false}}};
    model.add(std::move(name), std::move(mesh), 0);
    return model;
}

Contents contentsOf(const Model& model) {
    Contents contents;
    std::set<std::pair<const void*, std::string_view>> known;
    const auto add = [&](std::vector<std::string>& names, const std::string& name) {
        if (!name.empty() && known.emplace(&names, name).second)
            names.push_back(name);
    };
    for (const Node& node : model.nodes) {
        add(contents.nodes, node.name);
        if (!node.shape)
            continue;
        for (const std::string& name : model.shapes[*node.shape].morphNames)
            add(contents.morphs, name);
        for (const Primitive& primitive : model.shapes[*node.shape].primitives) {
            add(contents.materials, model.materials[primitive.material].name);
            for (const auto& [name, channel] : primitive.mesh.channels)
                add(contents.channels, name);
        }
    }
    for (const Clip& clip : model.clips) {
        contents.clips.push_back(clip.name);
        contents.clipSeconds.push_back(clip.seconds());
    }
    for (const Expression& expression : model.expressions)
        add(contents.expressions, expression.name);
    return contents;
}

std::string whatItHas(const std::string& wanted, const std::vector<std::string>& names) {
    constexpr std::size_t mostListed = 200;
    if (names.empty())
        return "; it has none";
    const std::string hint = didYouMean(wanted, names);
    const std::vector shown(names.begin(), names.begin() + std::ptrdiff_t(std::min(names.size(), mostListed)));
    return fmt::format("{} has {}{}", hint.empty() ? "; it" : hint + " It", join(shown, ", "),
                       names.size() > mostListed ? ", and more" : "");
}

} // namespace toon
