#include "suite/shards.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

namespace toon {
namespace {

/// Cases that stay together.
struct Unit {
    std::vector<std::size_t> cases;
    double weight = 0;
};

struct Piece {
    std::span<const Unit> units;
    double weight = 0;
    std::size_t shard = 0;
};

Piece pieceOf(std::span<const Unit> units) {
    return {units, std::accumulate(units.begin(), units.end(), 0.0,
                                   [](double sum, const Unit& unit) { return sum + unit.weight; })};
}

/// The heaviest piece first, each to the lightest shard. Returns the shards' weights.
std::vector<double> deal(std::vector<Piece>& pieces, std::size_t shards) {
    std::ranges::stable_sort(pieces, std::greater(), &Piece::weight);
    std::vector<double> weights(shards);
    std::priority_queue<std::pair<double, std::size_t>, std::vector<std::pair<double, std::size_t>>, std::greater<>>
        lightest;
    for (std::size_t shard = 0; shard < shards; ++shard)
        lightest.emplace(0, shard);
    for (Piece& piece : pieces) {
        piece.shard = lightest.top().second;
        lightest.pop();
        lightest.emplace(weights[piece.shard] += piece.weight, piece.shard);
    }
    return weights;
}

/// Halves the largest piece of each shard that is over the limit. Returns whether there was one to halve.
bool cutOverweight(std::vector<Piece>& pieces, std::vector<double> weights, double limit) {
    const std::size_t count = pieces.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::span units = pieces[i].units;
        if (weights[pieces[i].shard] <= limit || units.size() < 2)
            continue;
        weights[pieces[i].shard] = 0;
        pieces[i] = pieceOf(units.first(units.size() / 2));
        pieces.push_back(pieceOf(units.subspan(units.size() / 2)));
    }
    return pieces.size() > count;
}

} // namespace

double weightOf(const Case& source) {
    // On llvmpipe a triangle costs about as much as 20 pixels, and a model file has about 40 bytes for each.
    std::error_code absent;
    const std::uintmax_t bytes = source.mesh->file.empty() ? 0 : fs::file_size(source.mesh->file, absent);
    const double triangles = source.mesh->standard == "dense" ? 5e5 : std::max(1e4, absent ? 0 : double(bytes) / 40);
    const Scene& scene = source.variant->scene;
    const double pixels = double(scene.size.x) * scene.size.y * scene.samples;
    double weight = 0;
    for (const PassSpec& pass : source.variant->passes)
        weight += (pass.state.halving.empty() ? pass.state.repeat : 4) *
                  (pass.state.fullscreen ? 3 * pixels : pixels + 20 * triangles);
    return weight;
}

Split shardCases(const std::vector<Case>& cases, Shard shard, bool isStudy) {
    std::map<std::string, std::vector<Unit>> groups;
    std::map<std::string, std::size_t> unitOfRanking;
    double total = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        std::vector<Unit>& units = groups[cases[i].group];
        const std::size_t at =
            isStudy ? unitOfRanking.try_emplace(rankingOf(cases[i], true), units.size()).first->second : units.size();
        Unit& unit = at == units.size() ? units.emplace_back() : units[at];
        const double weight = weightOf(cases[i]);
        unit.cases.push_back(i);
        unit.weight += weight;
        total += weight;
    }
    std::vector<Piece> pieces;
    pieces.reserve(groups.size());
    for (const auto& [name, units] : groups)
        pieces.push_back(pieceOf(units));
    const std::size_t shards = std::min(std::size_t(shard.count), cases.size());
    while (cutOverweight(pieces, deal(pieces, shards), 1.1 * total / double(shards))) {
    }

    std::vector<std::size_t> shardOf(cases.size());
    std::map<std::string, std::set<std::size_t>> shardsOfGroup;
    for (const Piece& piece : pieces) {
        for (const Unit& unit : piece.units) {
            for (const std::size_t i : unit.cases)
                shardsOfGroup[cases[i].group].insert(shardOf[i] = piece.shard + 1);
        }
    }
    Split split{.digest = digestOf(bytesOf(shardOf))};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (shardOf[i] != std::size_t(shard.index))
            continue;
        Case& own = split.cases.emplace_back(cases[i]);
        if (shardsOfGroup[own.group].size() > 1)
            own.group += fmt::format(", shard {}", shard.index);
    }
    return split;
}

} // namespace toon
