find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(glslang REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Vulkan REQUIRED)
find_package(yaml-cpp REQUIRED)

# Loading Draco's shared library would add milliseconds to the start of every command.
find_library(TOONBENCH_DRACO NAMES libdraco.a draco REQUIRED)
find_library(TOONBENCH_MESHOPTIMIZER meshoptimizer REQUIRED)
find_library(TOONBENCH_TINYGLTF tinygltf REQUIRED)
find_library(TOONBENCH_TINYOBJLOADER tinyobjloader REQUIRED)

get_target_property(assimp_file assimp::assimp LOCATION)
string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_soname ${assimp_file})
get_filename_component(assimp_folder ${assimp_file} DIRECTORY)

find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(xxhash REQUIRED libxxhash)

# The loader is generated from the specifications that glad ships with, so the build needs no network.
find_program(TOONBENCH_GLAD glad REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
set(glad_extensions GL_KHR_robustness GL_EXT_disjoint_timer_query GL_EXT_float_blend GL_OES_texture_float_linear
    EGL_EXT_device_enumeration EGL_EXT_platform_base EGL_EXT_platform_device EGL_MESA_platform_surfaceless)
list(JOIN glad_extensions , glad_extensions)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/src/egl.c
    COMMAND ${TOONBENCH_GLAD} --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0,egl=1.5
            --extensions ${glad_extensions} --out-path ${glad_folder} c --loader
    VERBATIM)
add_library(toonbench_glad STATIC ${glad_folder}/src/gl.c ${glad_folder}/src/egl.c)
target_include_directories(toonbench_glad SYSTEM PUBLIC ${glad_folder}/include)
target_compile_definitions(toonbench_glad PUBLIC EGL_NO_X11 GLFW_INCLUDE_NONE)
target_link_libraries(toonbench_glad PUBLIC ${CMAKE_DL_LIBS})
