option(TOONBENCH_UNITY "Compile the files of each folder together" ON)

add_library(toonbench_options INTERFACE)
target_include_directories(toonbench_options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(toonbench_options INTERFACE
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${TOONBENCH_WERROR}>:-Werror>)
target_link_libraries(toonbench_options INTERFACE fmt::fmt glm::glm Threads::Threads)

# Parsing the standard library again for each file is most of the build.
add_library(toonbench_headers OBJECT base/error.cpp)
target_link_libraries(toonbench_headers PUBLIC toonbench_options)
target_precompile_headers(toonbench_headers PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <functional>
    <map> <memory> <optional> <set> <span> <string> <vector> <fmt/format.h> <glm/glm.hpp>)

function(toonbench_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# What `toonbench diff` needs.
toonbench_sources(core base image compare)
list(FILTER core EXCLUDE REGEX "base/error.cpp$")
add_library(toonbench_core STATIC ${core} $<TARGET_OBJECTS:toonbench_headers>)
target_link_libraries(toonbench_core PUBLIC toonbench_options PkgConfig::deflate)
target_include_directories(toonbench_core SYSTEM PRIVATE ${stb_INCLUDE_DIRS} ${xxhash_INCLUDE_DIRS})
# These loops are the inner ones of a check, and only -O3 vectorises them.
set_source_files_properties(image/stb.cpp image/image.cpp image/quantize.cpp compare/scan.cpp compare/evidence.cpp compare/spread.cpp
    compare/quality.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     *.glsl *.vert *.frag *.toml *.json *.html *.css *.js device/compiler/probes/*)
list(FILTER embedded EXCLUDE REGEX "/player/")
toonbench_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${embedded})

toonbench_sources(harness stats scene shader suite plan device results measure report view)
list(FILTER harness EXCLUDE REGEX "/(probes|relay)/")
add_library(toonbench_dependencies INTERFACE)
target_link_libraries(toonbench_dependencies INTERFACE glfw nlohmann_json::nlohmann_json pugixml::pugixml
    tomlplusplus::tomlplusplus ${YAML_CPP_LIBRARIES} PkgConfig::imgui glslang::glslang glslang::glslang-default-resource-limits
    ${TOONBENCH_TINYGLTF} ${TOONBENCH_MESHOPTIMIZER} ${TOONBENCH_DRACO} ${TOONBENCH_TINYOBJLOADER})
# Assimp is loaded at run time, so only its headers and the way to it are needed here.
target_include_directories(toonbench_dependencies SYSTEM INTERFACE $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)

# Only the files that touch pixels, vertices or every token are worth optimising fully. The rest would add a minute to
# the first build.
set(hot "/src/(stats|scene)/[^/]*$|/(inspect|sanitize|quality|readback|frame|html|models|textures|obj|polygon|gltf_accessors|tokens|source|preprocess|includes)\\.cpp$")
set(bookkeeping ${harness})
list(FILTER bookkeeping EXCLUDE REGEX "${hot}")
list(FILTER harness INCLUDE REGEX "${hot}")
add_library(toonbench_bookkeeping OBJECT ${bookkeeping})
target_link_libraries(toonbench_bookkeeping PRIVATE toonbench_core toonbench_glad toonbench_dependencies)
add_library(toonbench_library STATIC ${harness} $<TARGET_OBJECTS:toonbench_bookkeeping> ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_link_libraries(toonbench_library PUBLIC toonbench_core toonbench_glad PRIVATE toonbench_dependencies)

# glslang has no run-time type information, which this one of UBSan's checks needs.
set_source_files_properties(shader/preprocess.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)

set_source_files_properties(scene/formats/assimp.cpp PROPERTIES COMPILE_DEFINITIONS TOONBENCH_ASSIMP="${assimp_soname}")

set_source_files_properties(device/compiler/routes.cpp PROPERTIES COMPILE_DEFINITIONS TOONBENCH_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

# The probes run under another tree's loader and libraries, so they use nothing of the harness.
add_executable(toonbench-probe-gl device/compiler/probes/gles.c)
target_link_libraries(toonbench-probe-gl PRIVATE ${CMAKE_DL_LIBS})
add_executable(toonbench-probe-vulkan device/compiler/probes/radv.cpp)
target_link_libraries(toonbench-probe-vulkan PRIVATE Vulkan::Vulkan glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
foreach(probe toonbench-probe-gl toonbench-probe-vulkan)
    target_compile_options(${probe} PRIVATE $<TARGET_PROPERTY:toonbench_options,INTERFACE_COMPILE_OPTIONS>)
endforeach()

# A program of its own, so that no other command loads a server's libraries.
file(GLOB served CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     device/browser/player/* device/browser/relay/*.flags device/browser/relay/*.prefs)
toonbench_embed(${CMAKE_CURRENT_BINARY_DIR}/served.cpp ${served})
toonbench_sources(relay device/browser/relay)
add_executable(toonbench-relay ${relay} device/browser/channel.cpp device/browser/choice.cpp ${CMAKE_CURRENT_BINARY_DIR}/served.cpp)
target_link_libraries(toonbench-relay PRIVATE toonbench_core PkgConfig::websockets PkgConfig::qrcodegen)

add_library(toonbench_cli STATIC cli/command_line.cpp cli/diff.cpp cli/installation.cpp)
target_link_libraries(toonbench_cli PUBLIC toonbench_core CLI11::CLI11)
# The front program must not get this file, which needs the suite reader.
set_source_files_properties(cli/installation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/toonbench)
set_source_files_properties(suite/built_in.cpp PROPERTIES COMPILE_DEFINITIONS
    "TOONBENCH_DATA_FROM_PROGRAM=\"${data_from_program}\";TOONBENCH_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

add_executable(toonbench-render cli/main.cpp cli/job.cpp cli/delivery.cpp cli/accept_command.cpp cli/run_command.cpp
    cli/cost_command.cpp cli/init_command.cpp cli/list_command.cpp cli/other_side.cpp cli/other_commands.cpp)
target_link_libraries(toonbench-render PRIVATE toonbench_cli toonbench_library)
set_source_files_properties(cli/main.cpp cli/job.cpp PROPERTIES COMPILE_DEFINITIONS TOONBENCH_VERSION="${PROJECT_VERSION}")

add_executable(toonbench cli/front_main.cpp)
add_executable(toonbench::toonbench ALIAS toonbench)
add_dependencies(toonbench toonbench-render toonbench-relay toonbench-probe-gl toonbench-probe-vulkan)
target_link_libraries(toonbench PRIVATE toonbench_cli)
target_link_options(toonbench PRIVATE LINKER:--as-needed)

foreach(target toonbench_bookkeeping toonbench_cli toonbench-render)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

# The files of a folder are compiled as one, which halves the first build. So their private names must differ.
foreach(target toonbench_core toonbench_bookkeeping toonbench_library toonbench_cli toonbench-render toonbench-relay)
    target_precompile_headers(${target} REUSE_FROM toonbench_headers)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TOONBENCH_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[^$]*\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endforeach()
