#pragma once

#include <cstddef>

namespace toon {

/// Both wait as long as it takes, and return false if the other end has gone.
bool sendAll(int socket, const void* data, std::size_t size);
bool receiveAll(int socket, void* data, std::size_t size);

} // namespace toon
