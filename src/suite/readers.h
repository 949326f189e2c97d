#pragma once

#include "suite/field.h"
#include "suite/suite.h"

// Each reader changes only what its table names, so tables can be laid over one another.
namespace toon {

/// size, samples, background, camera, light, lights, time and model.
Field::Readers sceneReaders(Scene& scene);
Field::Readers transformReaders(Transform& transform);
Tolerance readTolerance(const Field& table);
void readWaivers(const Field& table, std::vector<Waiver>& waivers);
std::vector<std::shared_ptr<const MeshSpec>> readMeshes(const Field& list);
std::vector<std::shared_ptr<const MeshSpec>> standardMeshes(const Place& place);

constexpr std::array<std::string_view, 2> spaceNames{"linear", "srgb"};

/// The objects that hold it in a glTF may be named too.
std::string readMaterialKey(const Field& field);
void readUniforms(const Field& table, Uniforms& uniforms);
void readUniform(const std::string& name, const Field& value, Uniforms& uniforms);
Define readDefine(const Field& value);
void readDefines(const Field& table, Defines& defines);

/// dialect, include and defines, which a suite may also set for all its variants.
Field::Readers sourceReaders(PassSpec& pass);
/// The state that each part may have its own of.
Field::Readers drawStateReaders(PassState& state);
/// Those, and every other key of a pass but its name.
Field::Readers passReaders(PassSpec& pass);
TargetSpec readTarget(const Field& table);

/// Refuses a name that cannot be one file name on every system, such as one that leads out of a folder.
void checkName(std::string_view name, std::string_view what, const Place& place);

/// Refuses passes whose sources or targets do not fit together.
void checkPasses(const Variant& variant);

} // namespace toon
