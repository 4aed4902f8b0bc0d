include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/takens)
set(fetched_folder ${CMAKE_INSTALL_LIBDIR}/takens)

install(TARGETS takens_program)
install(TARGETS takens EXPORT takens-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/takens TYPE INCLUDE)

# Users of the static library link its compiled dependencies too. They find the system's again,
# and get the fetched ones installed beside it.
set(system_packages "")
foreach(library IN LISTS compiled_dependencies)
  get_target_property(fetched ${library} ALIASED_TARGET)
  if(fetched)
    set_target_properties(${fetched} PROPERTIES PUBLIC_HEADER "")
    install(TARGETS ${fetched} EXPORT takens-targets DESTINATION ${fetched_folder})
    get_target_property(type ${fetched} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
      list(APPEND fetched_shared_libraries ${fetched})
      set_target_properties(takens_program PROPERTIES INSTALL_RPATH $ORIGIN/../${fetched_folder})
    endif()
  else()
    string(REGEX REPLACE "::.*" "" package ${library})
    list(APPEND system_packages ${package})
  endif()
endforeach()

install(EXPORT takens-targets NAMESPACE takens:: DESTINATION ${package_folder})
configure_file(cmake/takens-config.cmake.in package/takens-config.cmake @ONLY)
write_basic_package_version_file(package/takens-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
