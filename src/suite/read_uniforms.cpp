#include "base/limits.h"
#include "base/text.h"
#include "shader/tokens.h"
#include "suite/readers.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace toon {
namespace {

/// Colours are spread evenly; [position, colour] pairs stand where they say.
std::vector<RampStop> readStops(const Field& list, bool stepped) {
    const std::vector<Field> items = list.items();
    const double spans = std::max(1.0, double(items.size()) - (stepped ? 0 : 1));
    std::vector<RampStop> stops;
    for (const Field& item : items) {
        const bool isPlaced = item.isList() && item.items().size() == 2;
        stops.push_back(isPlaced ? RampStop{item.items()[0].number(0, 1), item.items()[1].colour()}
                                 : RampStop{double(stops.size()) / spans, item.colour()});
    }
    if (stops.empty() || !std::ranges::is_sorted(stops, {}, &RampStop::position))
        list.expected("one colour or more, in rising order of position");
    return stops;
}

TextureSpec readTexture(const Field& table) {
    static constexpr std::array<std::string_view, 1> meshTextures{"baseColor"};
    const bool isOfMesh = table.find("mesh").has_value();
    TextureSpec texture{.wrap = isOfMesh ? Wrap::Repeat : Wrap::Clamp};
    table.read({{"file", [&](const Field& f) { texture.files = {f.existingPath()}; }},
                {"files",
                 [&](const Field& f) {
                     for (const Field& item : f.items())
                         texture.files.push_back(item.existingPath());
                 }},
                {"stepped", [&](const Field& f) { texture.stepped = f.flag(); }},
                {"stops", [&](const Field& f) { texture.stops = readStops(f, texture.stepped); }},
                {"width", [&](const Field& f) { texture.width = f.integer(1, limits::imageSide); }},
                {"bands",
                 [&](const Field& f) {
                     if (f.isText())
                         texture.bandsDefine = f.text();
                     else
                         texture.bands = f.integer(1, limits::imageSide);
                 }},
                {"target",
                 [&](const Field& f) {
                     texture.target = f.text();
                     texture.filter = Filter::Nearest;
                 }},
                {"mesh", [&](const Field& f) { (void)f.choice<int>(meshTextures); }},
                {"filter", [&](const Field& f) { texture.filter = f.choice<Filter>(filterNames); }},
                {"wrap", [&](const Field& f) { texture.wrap = f.choice<Wrap>(wrapNames); }},
                {"space", [&](const Field& f) { texture.srgb = f.choice<int>(spaceNames) == 1; }}});
    texture.hasOwnSampling = table.find("filter") || table.find("wrap") || !texture.stops.empty();
    const int sources = int(!texture.files.empty()) + int(!texture.stops.empty()) + int(!texture.target.empty());
    if (sources > 1 || (sources == 0 && !isOfMesh))
        table.expected("a texture with one of file, files, stops, target or mesh");
    if (!texture.target.empty() && (texture.filter == Filter::Mipmap || texture.srgb || isOfMesh))
        table.expected("read with no mipmap, space or mesh, since it is a target");
    return texture;
}

/// What the table sets over a model's own sampler.
MaterialRead readOverrides(const Field& table, std::string key) {
    MaterialRead read{std::move(key)};
    if (const auto filter = table.find("filter"))
        read.filter = filter->choice<Filter>(filterNames);
    if (const auto wrap = table.find("wrap"))
        read.wrap = wrap->choice<Wrap>(wrapNames);
    if (const auto space = table.find("space"))
        read.isSrgb = space->choice<int>(spaceNames) == 1;
    return read;
}

Uniform readSampler(const Field& table) {
    Uniform uniform{.texture = readTexture(table), .place = table.place()};
    if (table.find("mesh"))
        uniform.material = readOverrides(table, "");
    if (uniform.material && uniform.texture->files.empty() && uniform.texture->stops.empty())
        uniform.texture.reset();
    return uniform;
}

void addUniform(const std::string& name, const Field& value, Uniforms& uniforms);

Uniform readFromMaterial(const Field& table) {
    Uniforms fallback;
    table.read({{"material", skip},
                {"default", [&](const Field& f) { addUniform("", f, fallback); }},
                {"filter", skip},
                {"wrap", skip},
                {"space", skip}});
    if (fallback.size() > 1 || (fallback.size() == 1 && (!fallback.contains("") || fallback[""].material)))
        table.find("default")->expected("numbers, a colour or a texture");
    Uniform uniform = fallback[""];
    uniform.material = readOverrides(table, readMaterialKey(*table.find("material")));
    uniform.place = table.place();
    return uniform;
}

/// Any other table is a struct.
bool isTexture(const Field& table) {
    return std::ranges::any_of(table.entries(), [](const Field& entry) {
        const std::string& key = entry.name();
        return key == "stops" || key == "files" || (entry.isText() && !parseColour(entry.text()) && key != "srgb") ||
               (key == "target" && entry.isText());
    });
}

/// False, with `numbers` partly filled, if anything but numbers and booleans is inside.
bool flattenNumbers(const Field& value, std::vector<double>& numbers) {
    if (value.isList())
        return std::ranges::all_of(value.items(), [&](const Field& item) { return flattenNumbers(item, numbers); });
    if (value.isText() || value.isTable())
        return false;
    numbers.push_back(value.isFlag() ? double(value.flag()) : value.number());
    return true;
}

Uniform readColourOrFile(const Field& value) {
    if (const auto colour = parseColour(value.text()))
        return colourUniform(*colour, value.place());
    if (value.text().starts_with('#') || !value.path().has_extension())
        value.expected("numbers, a colour such as \"#RRGGBB\", or an image file");
    return {.texture = TextureSpec{.files = {value.existingPath()}}, .place = value.place()};
}

void addUniform(const std::string& name, const Field& value, Uniforms& uniforms) {
    if (std::vector<double> numbers; flattenNumbers(value, numbers)) {
        uniforms[name] = {.numbers = std::move(numbers), .place = value.place()};
    } else if (value.isText()) {
        uniforms[name] = readColourOrFile(value);
    } else if (value.isList()) {
        std::size_t index = 0;
        for (const Field& item : value.items())
            addUniform(fmt::format("{}[{}]", name, index++), item, uniforms);
    } else if (const auto srgb = value.find("srgb"); srgb && value.entries().size() == 1) {
        uniforms[name] = colourUniform(glm::convertSRGBToLinear(srgb->colour()), value.place());
    } else if (const auto key = value.find("material"); key && key->isText() && !parseColour(key->text())) {
        uniforms[name] = readFromMaterial(value);
    } else if (isTexture(value)) {
        uniforms[name] = readSampler(value);
    } else {
        for (const Field& member : value.entries())
            addUniform(name + "." + member.name(), member, uniforms);
    }
}

} // namespace

std::string readMaterialKey(const Field& field) {
    std::string key = field.text();
    for (const std::string_view holder : {"pbrMetallicRoughness.", "extensions."})
        key.erase(0, key.starts_with(holder) ? holder.size() : 0);
    if (key.empty())
        field.expected("a key of a material, such as \"baseColorTexture\"");
    return key;
}

void readUniform(const std::string& name, const Field& value, Uniforms& uniforms) {
    // The new value replaces the old one whole, even if that was written element by element.
    uniforms.erase(name);
    uniforms.erase(uniforms.lower_bound(name + "["), uniforms.lower_bound(name + "\\"));
    addUniform(name, value, uniforms);
}

void readUniforms(const Field& table, Uniforms& uniforms) {
    for (const Field& entry : table.entries())
        readUniform(entry.name(), entry, uniforms);
}

Define readDefine(const Field& value) {
    if (!isIdentifier(value.name()))
        throw Error(value.place(), "'{}' cannot be the name of a macro", value.name());
    if (value.isTable() && value.find("material") && value.entries().size() == 1)
        return {{}, value.place(), readMaterialKey(*value.find("material"))};
    if (value.isFlag())
        return {value.flag() ? std::optional("1") : std::nullopt, value.place()};
    if (value.isText() && !contains(value.text(), "\n"))
        return {value.text(), value.place()};
    if (!value.isNumber())
        value.expected("a number, true, false, one line of text, or { material = \"KEY\" }");
    // GLSL tells 1 from 1.0.
    const bool isWhole = value.number() == std::floor(value.number());
    return {isWhole ? fmt::format("{:.{}f}", value.number(), value.isInteger() ? 0 : 1)
                    : fmt::format("{}", value.number()),
            value.place()};
}

void readDefines(const Field& table, Defines& defines) {
    for (const Field& entry : table.entries())
        defines[entry.name()] = readDefine(entry);
}

} // namespace toon
