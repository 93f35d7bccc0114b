#include "harness/targets/specimen.h"

#include "oracles/reference/checker.h"

namespace wrtcheck::harness {

Reference shippedReference() {
  return [](const ast::Subject& subject) { return reference::check(subject); };
}

std::shared_ptr<const Specimen> Judges::prepare(Program program, checks::Author author) {
  auto specimen = std::make_shared<Specimen>(std::move(program), author);
  specimen->intended = model_.judge(specimen->subject);
  specimen->reference = reference_(specimen->subject);
  return specimen;
}

std::shared_ptr<const Specimen> Judges::prepare(std::vector<syntax::Source> sources,
                                                checks::Author author) {
  ast::Case tree = syntax::parse(sources);
  // A file's own name may look like a flag, lead out of the compiler's folder, or have what the
  // compiler's messages cannot be read with. Programs that checks derive are named after the tree.
  if (sources.size() == 1) {
    sources.front().name = tree.modules.at(0).files.at(0).name = ast::defaultFileName;
  }
  return prepare(Program(std::move(tree), std::move(sources)), author);
}

ast::Verdict Judges::verdictWith(const spec::Quirks& quirks, const Specimen& specimen) {
  if (quirks.empty()) return specimen.intended;
  return model_.judge(specimen.subject, {.quirks = quirks});
}

}  // namespace wrtcheck::harness
