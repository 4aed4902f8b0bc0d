add_executable(takens_benchmarks)
takens_add_sources(takens_benchmarks benchmarks)
target_compile_definitions(takens_benchmarks
                           PRIVATE TAKENS_SERIES="${PROJECT_SOURCE_DIR}/tests/data/series/")
target_link_libraries(takens_benchmarks PRIVATE takens benchmark::benchmark hwy::hwy)
target_include_directories(takens_benchmarks PRIVATE .)
