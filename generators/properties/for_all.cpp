#include "generators/properties/for_all.h"

#include <rapidcheck.h>

#include "generators/signature/grammar/grammar.h"
#include "generators/signature/shrink.h"
#include "model/syntax/printer.h"

namespace wrtcheck::generators {
namespace {

class RapidChoices : public ProportionalChoices {
 public:
  explicit RapidChoices(const rc::Random& random) : random_(random) {}

 private:
  std::uint32_t next() override { return static_cast<std::uint32_t>(random_.next()); }

  rc::Random random_;
};

struct Sample {
  ast::Case program;
};

// RapidCheck finds it by its name.
void showValue(const Sample& sample, std::ostream& out) { out << syntax::print(sample.program); }

rc::Seq<Sample> simplerSamples(const Sample& sample) {
  return rc::seq::map(rc::seq::fromContainer(shrink(sample.program)),
                      [](ast::Case&& program) { return Sample{std::move(program)}; });
}

rc::Gen<Sample> samples(const Policy& policy) {
  return [&policy](const rc::Random& random, int /*size*/) {
    RapidChoices choices(random);
    return rc::shrinkable::shrinkRecur(Sample{drawCase(choices, policy)}, &simplerSamples);
  };
}

}  // namespace

bool holdsForAllCases(const std::string& description, const Property& property,
                      const Policy& policy) {
  return rc::check(description, [&] {
    if (const std::optional<std::string> fault = property((*samples(policy)).program))
      RC_FAIL(*fault);
  });
}

}  // namespace wrtcheck::generators
