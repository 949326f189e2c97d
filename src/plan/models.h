#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "suite/suite.h"

namespace toon::plan {

/// A model at one moment, ready to go into plans. What has to be computed is so only when a device reads it.
class Body {
public:
    explicit Body(Posed source, Contents contents = {});

    /// By one of the names of inputsOf(). Nothing if the mesh has no such thing.
    [[nodiscard]] std::optional<VertexInput> input(const std::string& channel) const;
    [[nodiscard]] std::optional<VertexInput> uvs(const UvMapping& mapping, bool startsAtTop) const;
    /// What has to be added to the second to get the first.
    [[nodiscard]] std::optional<VertexInput> uvDifference(const UvMapping& to, const UvMapping& from,
                                                          bool startsAtTop) const;
    [[nodiscard]] VertexInput constant(const std::vector<double>& numbers) const;

    std::shared_ptr<const Posed> posed;
    Contents contents;
    glm::dvec4 bounds;
    Buffer indices;

private:
    std::map<std::string, Digest, std::less<>> digests;
};

/// A part's matrices or colours, one for each instance. A part with none counts as one.
VertexInput instanceInput(const Part& part, bool isMatrix);

/// Loads each model once, even where revisions hold it under several paths.
class Models {
public:
    std::shared_ptr<const Body> get(const MeshSpec& spec, bool fit, double seconds, Form form = {});

    /// One triangle that covers the viewport, with UVs from 0 to 1 across it.
    static std::shared_ptr<const Body> fullscreen();

private:
    template <typename Value>
    struct Stamped {
        Value value;
        /// The stamp of each file that it was read from, by its path from the model's folder.
        std::map<std::string, std::string> stamps;
    };

    template <typename Value>
    static std::shared_ptr<const Value> fresh(Cache<Stamped<Value>, Digest>& cache, const Digest& key,
                                              const fs::path& folder, const auto& make, const auto& weigh);

    static constexpr std::size_t bytesKept = std::size_t{256} << 20;
    Cache<Stamped<Model>, Digest> files{bytesKept};
    Cache<Stamped<Body>, Digest> bodies{2 * bytesKept};
};

Model loadModel(const MeshSpec& spec);

} // namespace toon::plan
