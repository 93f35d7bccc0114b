#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/package/gradcheck/driver/probe.h"
#include "harness/package/gradcheck/numerics/sampler.h"

namespace wrtcheck::gradcheck {

// Whether a user means this declaration by `name`, `Type.name` or `Type.name(label:)`.
[[nodiscard]] bool isCalled(const Declaration& declaration, const std::string& name);

// Inputs that the user has given. All members throw harness::InputError.
class Samples {
 public:
  Samples() = default;
  explicit Samples(const std::string& path);

  // Refuses an entry that is for none of them.
  void requireKnownNames(const std::vector<Declaration>& declarations) const;
  // What a sample leaves out is guessed, several times. Samples for another overload or another
  // instance of a generic function are left out, and `misfit` then says why.
  [[nodiscard]] std::vector<Values> inputsFor(const Declaration& declaration, const Probe& probe,
                                              Sampler& sampler, std::string& misfit) const;

 private:
  struct Document;
  std::shared_ptr<const Document> document_;
};

}  // namespace wrtcheck::gradcheck
