#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wrtcheck::gradcheck {

// Of several verdicts on one declaration, the last in this order stands.
enum class Verdict : std::uint8_t { Skipped, Agrees, Intended, Compiler, WrongDerivative };

[[nodiscard]] std::string_view nameOf(Verdict verdict);
[[nodiscard]] inline bool isFault(Verdict verdict) { return verdict >= Verdict::Compiler; }

struct NamedValue {
  std::string name;
  std::string value;  // In Swift.
};

struct Partial {
  std::string name;  // `self.insulation.thickness`
  double derivative;
  std::optional<double> numerical;  // None where differences do not converge.
  bool differs;
};

// An input at which a derivative and the differences disagree.
struct Evidence {
  std::string instance{};  // Such as `T = Float`.
  std::vector<NamedValue> inputs{};
  std::vector<NamedValue> seed{};
  std::vector<Partial> partials{};
  std::string test{};  // Swift that fails as long as the disagreement lasts.
};

struct Place {
  std::string name;
  std::string file;
  std::uint32_t line = 0;
};

// An entry of the known list.
struct KnownBug {
  std::string id;
  std::optional<std::string> cause{};
  std::optional<std::string> workaround{};
  std::optional<std::string> upstream{};
};

struct Checked {
  Place place;
  std::string fullName;
  Verdict verdict = Verdict::Skipped;
  std::string reason{};
  std::optional<KnownBug> known{};
  std::optional<Place> rule{};          // Its hand-written derivative.
  std::vector<std::string> inherits{};  // The declarations whose faults its gradient has.
  std::size_t samples = 0;              // That were compared.
  std::optional<Evidence> evidence{};
  bool isEndless = false;  // No call of it has returned.
};

// Of one toolchain.
struct Results {
  std::string version;
  std::vector<Checked> declarations{};
  std::size_t hidden = 0;  // Declarations that `#if` leaves out.
};

}  // namespace wrtcheck::gradcheck
