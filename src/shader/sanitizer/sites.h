#pragma once

#include "shader/sanitizer/expressions.h"
#include "shader/undefined.h"

#include <set>

namespace toon::sanitizer {

/// A place where an operation is checked.
struct Site {
    Undefined kind = Undefined::Pow;
    Place place;
    /// The function, or the text of what is read, divided by or too large.
    std::string subject;
    bool isInVertex = false;
};

/// Puts a check round each operation of a stage that may be undefined. A site's number is its position from 1.
class SiteFinder {
public:
    SiteFinder(Code& code, const Outline& outline, std::vector<Site>& sites, bool isVertex);

    void run();
    /// A call that checks an output once main() has ended.
    std::string checkOf(const Variable& output);

    /// The checks that need overloads.
    std::set<std::string> used;

private:
    struct Wrap {
        std::size_t first = 0;
        std::size_t last = 0;
        std::string before;
        std::string after;
    };

    std::string open(const std::string& check, Undefined kind, std::size_t at, std::string subject);
    void wrap(const std::string& check, Undefined kind, std::size_t first, std::size_t last);
    void checkCall(std::size_t at);
    void checkDivision(std::size_t at);
    void checkProduct(std::size_t at);
    void checkIndices(std::size_t at, const Access& access);
    void checkRead(std::size_t at, const Access& access);
    void checkFlags();

    Code& code;
    const Outline& outline;
    Expressions expressions;
    std::vector<Site>& sites;
    bool isVertex;
    std::vector<Wrap> wraps;
    /// The uses of each bool that has no initializer.
    std::map<const Variable*, std::vector<std::size_t>> flags;
};

} // namespace toon::sanitizer
