option(TOONBENCH_FUZZ "Build the fuzzer, with Clang" OFF)
if(TOONBENCH_FUZZ)
    add_executable(toonbench-fuzz fuzz/readers.cpp)
    target_link_libraries(toonbench-fuzz PRIVATE toonbench_library)
    target_compile_definitions(toonbench-fuzz PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_options(toonbench-fuzz PRIVATE -fsanitize=fuzzer)
    return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(toonbench-tests ${sources})
target_include_directories(toonbench-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(toonbench-tests PRIVATE toonbench_library GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(toonbench-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" PROGRAM_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(toonbench-tests PRIVATE -O1)
target_precompile_headers(toonbench-tests PRIVATE <gmock/gmock.h> <filesystem> <random> <fmt/format.h> <glm/glm.hpp>)
add_dependencies(toonbench-tests toonbench toonbench-benchmark)
# Each test gets a process of its own: one that forks workers must not hold a context from another.
gtest_discover_tests(toonbench-tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

# Debian's Python modules are installed for its own interpreter, which need not be the first on PATH.
find_program(TOONBENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script IN LISTS scripts)
    add_test(NAME ${script} COMMAND ${TOONBENCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${script} PROPERTIES COST 100
        ENVIRONMENT "TOONBENCH_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()
