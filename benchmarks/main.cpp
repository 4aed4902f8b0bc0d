// Google Benchmark's program, which takes --without-avx512 as its last argument.

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <string_view>

int main(int count, char** arguments) {
  if (std::string_view(arguments[count - 1]) == "--without-avx512") {
    // Highway gives the wider x86 targets the lower bits.
    hwy::DisableTargets(HWY_AVX2 - 1);
    --count;
  }
  benchmark::Initialize(&count, arguments);
  if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
