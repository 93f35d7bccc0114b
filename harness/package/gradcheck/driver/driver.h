#pragma once

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "harness/package/gradcheck/driver/edits.h"
#include "harness/package/gradcheck/driver/project.h"

namespace wrtcheck::gradcheck {

// The user's code does not build. The message has the compiler's words.
class BuildError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What has got into the executable.
struct Driver {
  std::map<std::size_t, std::vector<Route>> routes;  // For each probe that is in it.
  std::map<std::size_t, std::string> failures;       // Why a probe, or a route of it, is not.
  std::vector<Cut> cuts;
  std::set<std::size_t> observedRules;
};

// A driver answers for this probe if the declaration is compiled under the `#if`s around it.
[[nodiscard]] inline std::size_t presenceProbe(const Plan& plan, std::size_t declaration) {
  return plan.probes.size() + declaration;
}

// Leaves out whatever part of the driver the compiler refuses or crashes on. The project's files
// are those of the outline that follow the standard library. Throws BuildError.
[[nodiscard]] Driver buildDriver(Project& project, const Outline& outline, const TypeTable& types,
                                 const Plan& plan,
                                 const std::function<void(const std::string&)>& onProgress);

// Throws BuildError unless the user's code builds as it is.
void requireBuilds(Project& project);

}  // namespace wrtcheck::gradcheck
