find_package(benchmark REQUIRED)

function(toonbench_benchmark name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE toonbench_cli toonbench_library benchmark::benchmark)
    target_precompile_headers(${name} REUSE_FROM toonbench_headers)
endfunction()

toonbench_benchmark(toonbench-benchmark gpu_passes.cpp)
toonbench_benchmark(toonbench-harness-speed harness_speed.cpp)
toonbench_benchmark(toonbench-timer-accuracy timer_accuracy.cpp)
toonbench_benchmark(toonbench-draw-only draw_only.cpp)

add_executable(toonbench-parse-obj parse_obj.cpp)
target_link_libraries(toonbench-parse-obj PRIVATE ${TOONBENCH_TINYOBJLOADER})
