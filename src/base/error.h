#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace toon {

/// Where in a user's file something stands. Line 0 is the file as a whole.
struct Place {
    std::string file;
    int line = 0;

    /// "file:line: message", the form that editors follow.
    [[nodiscard]] std::string says(std::string_view message) const;
    auto operator<=>(const Place&) const = default;
};

/// One thing that is wrong, and where.
struct Diagnostic {
    Place place;
    std::string text;

    [[nodiscard]] std::string str() const { return place.says(text); }
    auto operator<=>(const Diagnostic&) const = default;
};
using Diagnostics = std::vector<Diagnostic>;

/// One a line.
std::string toText(const Diagnostics& diagnostics);

/// A fault in the user's input or machine, worded for the user.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostics faults) : std::runtime_error(toText(faults)), faults(std::move(faults)) {}
    explicit Error(const std::string& text) : Error(Diagnostics{{{}, text}}) {}

    template <typename... Args>
    Error(const Place& place, fmt::format_string<Args...> format, Args&&... args)
        : Error(Diagnostics{{place, fmt::format(format, std::forward<Args>(args)...)}}) {}

    [[nodiscard]] const Diagnostics& diagnostics() const { return faults; }

private:
    Diagnostics faults;
};

/// Valid input that this device cannot run. The case is skipped, not failed.
class Unsupported : public Error {
public:
    using Error::Error;
};

/// A fault that is no case's own, such as a full disk. It is not an Error, so nothing books it to a case and goes on.
class Fatal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace toon
