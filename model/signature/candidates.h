#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/signature/site.h"

namespace wrtcheck::ast {

// Makes the sites that are about other declarations. It compares names and labels, never types.
class CandidateFinder {
 public:
  explicit CandidateFinder(const Lookup& lookup) : lookup_(lookup) {}

  [[nodiscard]] RegistrationSite originals(const DeclRef& function,
                                           const RegistrationAttribute& attribute);
  // The namesakes that an `override` or a requirement inherits, nearest first.
  [[nodiscard]] std::vector<DeclRef> inherited(const DeclRef& member) const;
  [[nodiscard]] std::optional<OverrideSite> overridden(const DeclRef& member) const;
  [[nodiscard]] std::vector<WitnessSite> witnesses(const DeclRef& body) const;
  [[nodiscard]] std::optional<OverloadSite> overloads(const DeclRef& function);

 private:
  using Labels = std::optional<std::vector<std::string>>;
  using Query = std::tuple<const SourceFile*, std::string, std::string, Labels>;

  // The members of `holder`, or else the globals, that `file` can name so.
  const Candidates& named(const SourceFile& file, const std::optional<Type>& holder,
                          const std::string& name, const Labels& labels);

  const Lookup& lookup_;
  std::map<Query, Candidates> answers_;
};

}  // namespace wrtcheck::ast
