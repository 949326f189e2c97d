#pragma once

#include <cstddef>

/// Input past these is refused before any work is spent on it. docs/suite.md lists them.
namespace toon::limits {

constexpr int imageSide = 16384;
constexpr std::size_t triangles = 20'000'000;
constexpr std::size_t meshFileBytes = std::size_t{2} << 30;
constexpr std::size_t imageFileBytes = std::size_t{1} << 30;
constexpr std::size_t textFileBytes = std::size_t{16} << 20;
constexpr std::size_t resultsFileBytes = std::size_t{1} << 30;
constexpr std::size_t includeDepth = 32;
constexpr std::size_t shaderLines = 200'000;
constexpr std::size_t shaderBytes = std::size_t{32} << 20;
constexpr std::size_t cases = 50'000;
constexpr std::size_t commits = 10'000;
constexpr std::size_t passes = 64;
constexpr std::size_t lights = 32;
constexpr int repeats = 256;
constexpr std::size_t nameBytes = 200;

} // namespace toon::limits
