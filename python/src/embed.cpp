#include "takens/analysis/embed.hpp"

#include "call.hpp"
#include "parts.hpp"
#include "takens/io/embed_result.hpp"

namespace takens::python {
namespace {

template <class Part>
std::unique_ptr<Part> own_part(Call& call, const char* name) {
  nb::object adapter = call.take(name);
  return adapter.is_none() ? nullptr : std::make_unique<Part>(std::move(adapter));
}

void bind_embed(nb::module_& core) {
  bind_call<EmbedOptions>(core, "embed", [](Call& call) {
    const auto preselection = own_part<PythonPreselection>(call, "own_preselect");
    const auto objective = own_part<PythonObjective>(call, "own_objective");
    const auto options = call.options<EmbedOptions>();
    Input input = call.input();
    input.options.keep_every_signal = true;
    return call.run([&] {
      return to_json(embed(input.read(options.embedding, options.target), options,
                           {preselection.get(), objective.get()}));
    });
  });
}

const bool embed_bound = register_bindings(bind_embed);

}  // namespace
}  // namespace takens::python
