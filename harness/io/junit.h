#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wrtcheck::harness {

struct JunitCase {
  enum class Outcome : std::uint8_t { Passed, Failed, Error, Skipped };

  std::string group;
  std::string name;
  Outcome outcome;
  std::string message;
  std::string details{};
  std::string type{};  // Of a failure.
};

struct JunitSuite {
  std::string name;
  std::vector<JunitCase> cases{};
  std::optional<double> seconds{};
};

// With no attribute that the schema of Jenkins' xUnit plugin lacks.
[[nodiscard]] std::string junitXml(const std::string& name, const std::vector<JunitSuite>& suites);

}  // namespace wrtcheck::harness
