#pragma once

#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace toon {

struct Camera {
    glm::dvec3 position{0, 0, 3};
    glm::dvec3 target{0, 0, 0};
    /// Vertical, in degrees.
    double fov = 45;
    glm::dvec2 clip{0.1, 100};
};

/// three.js's directional shadow: an orthographic camera that looks along the light at the origin.
struct Shadow {
    int size = 512;
    double distance = 10;
    /// Half the side of what it sees.
    double extent = 5;
    /// Added to a point's depth, which runs from 0 to 1 over `clip`.
    double bias = 0;
    double normalBias = 0;
    static constexpr glm::dvec2 clip{0.5, 500};
};

/// A further light, as three.js has it at an intensity of 1 and a decay of 2.
struct Lamp {
    enum class Type { Directional, Point, Spot };
    static constexpr std::array<std::string_view, 3> typeNames{"directional", "point", "spot"};

    Type type = Type::Point;
    glm::dvec3 position{0};
    /// Towards the light: of a directional one, or along a spot's axis.
    glm::dvec3 direction{0, 1, 0};
    glm::dvec3 color{1};
    /// 0 for no limit.
    double range = 0;
    /// Half the cone in degrees, and the share of it that fades.
    double angle = 60;
    double penumbra = 0;

    [[nodiscard]] double outerCosine() const { return std::cos(glm::radians(angle)); }
    [[nodiscard]] double innerCosine() const { return std::cos(glm::radians(angle * (1 - penumbra))); }
};

struct Light {
    /// In world space, towards the light.
    glm::dvec3 direction{1, 1, 1};
    glm::dvec3 color{1, 1, 1};
    glm::dvec3 ambient{0, 0, 0};
    std::optional<Shadow> shadow;
};

/// Scales, then turns about z, y and x (in degrees), then moves: three.js's default order.
struct Transform {
    glm::dvec3 translate{0, 0, 0};
    glm::dvec3 rotate{0, 0, 0};
    glm::dvec3 scale{1, 1, 1};

    [[nodiscard]] glm::dmat4 matrix() const;
};

struct Scene {
    glm::ivec2 size{512, 512};
    int samples = 1;
    glm::dvec4 background{0, 0, 0, 1};
    Camera camera;
    Light light;
    std::vector<Lamp> lamps;
    Transform model;
    /// In seconds. Unset, it is 0, but a shader's own initialiser for `time` holds.
    std::optional<double> time;

    /// The main light, then the lamps.
    [[nodiscard]] std::vector<Lamp> allLights() const;
};

/// From where a pass looks.
struct View {
    glm::dmat4 view{1};
    glm::dmat4 projection{1};
};

View cameraView(const Scene& scene);

/// An orthographic view along the light that holds a mesh of this bounding sphere (centre, radius).
View lightView(const Scene& scene, const glm::dvec4& bounds);

/// The scene has a shadow.
View shadowView(const Scene& scene);

} // namespace toon
