include(CMakePackageConfigHelpers)

set(data_folder ${CMAKE_INSTALL_DATADIR}/toonbench)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/toonbench)

install(TARGETS toonbench EXPORT toonbenchTargets)
install(TARGETS toonbench-render toonbench-relay toonbench-probe-gl toonbench-probe-vulkan)
install(DIRECTORY shaders references DESTINATION ${data_folder})
install(FILES src/suite/suite.schema.json DESTINATION ${data_folder})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

write_basic_package_version_file(toonbenchConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT toonbenchTargets NAMESPACE toonbench:: DESTINATION ${package_folder})
install(FILES cmake/toonbenchConfig.cmake cmake/AddSuite.cmake cmake/DiscoverCases.cmake
        ${PROJECT_BINARY_DIR}/toonbenchConfigVersion.cmake DESTINATION ${package_folder})

# The archive carries its libraries, as a component of their own. RPATH, unlike RUNPATH, reaches their dependencies too.
set_target_properties(toonbench toonbench-render toonbench-relay PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/toonbench")
foreach(program toonbench toonbench-render toonbench-relay)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
endforeach()
install(CODE "set(programs $<TARGET_FILE:toonbench> $<TARGET_FILE:toonbench-render> $<TARGET_FILE:toonbench-relay>)"
        COMPONENT libraries EXCLUDE_FROM_ALL)
install(CODE "set(loaded ${assimp_folder}/${assimp_soname})" COMPONENT libraries EXCLUDE_FROM_ALL)
install(SCRIPT cmake/BundleLibraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The toonbench authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageOptions.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REPLACE .so. "" assimp_package ${assimp_soname})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, ${assimp_package}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri, mesa-vulkan-drivers, git")
include(CPack)
