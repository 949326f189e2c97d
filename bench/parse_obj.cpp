// Parses an OBJ with tinyobjloader and does nothing else: the yardstick for reading one.
#include <tiny_obj_loader.h>

#include <cstdio>

int main(int argc, char** argv) try {
    tinyobj::ObjReader reader;
    return argc == 2 && reader.ParseFromFile(argv[1]) && !reader.GetShapes().empty() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
