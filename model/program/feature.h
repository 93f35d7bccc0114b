#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace wrtcheck::program {

// What a program can have in it. Swarm testing switches these on and off, and those that are left
// after reduction tell one bug from another.
enum class Feature : std::uint8_t {
#define FEATURE(enumerator, name, needs, support) enumerator,
#include "model/program/features.def"
#undef FEATURE
  None,
};

// So many fields or parameters no longer fit into registers.
inline constexpr std::size_t fewestOfMany = 5;

inline constexpr auto featureCount = static_cast<std::size_t>(Feature::None);

[[nodiscard]] std::string_view name(Feature feature);
[[nodiscard]] std::optional<Feature> featureNamed(std::string_view name);
// The feature that it is a detail of, which comes before it; or None.
[[nodiscard]] Feature parentOf(Feature feature);

// The ids of the errors and notes by which Swift refuses a limitation.
[[nodiscard]] std::vector<std::string> refusalsOf(Feature limitation);

class Features {
 public:
  [[nodiscard]] static Features all();
  // Those that some version of Swift does not claim to differentiate.
  [[nodiscard]] static Features limitations();
  // Those of a version such as `6.2.3` or `6.4-dev`. It may refuse them, but must not crash.
  [[nodiscard]] static Features limitations(std::string_view version);

  [[nodiscard]] static Features of(std::initializer_list<Feature> features);
  // Those that give a function more than one basic block.
  [[nodiscard]] static Features branching();
  // Those whose derivatives are registered for reverse mode alone.
  [[nodiscard]] static Features withoutJvp();

  // Every set has None.
  [[nodiscard]] bool has(Feature feature) const {
    return feature == Feature::None || bits_[static_cast<std::size_t>(feature)];
  }
  void set(Feature feature, bool present = true) {
    if (feature != Feature::None) bits_[static_cast<std::size_t>(feature)] = present;
  }
  [[nodiscard]] bool includes(const Features& other) const { return (other.bits_ & ~bits_).none(); }
  [[nodiscard]] bool empty() const { return bits_.none(); }
  [[nodiscard]] std::size_t size() const { return bits_.count(); }
  [[nodiscard]] std::vector<Feature> list() const;
  [[nodiscard]] std::set<std::string> names() const;

  [[nodiscard]] Features operator&(Features other) const {
    other.bits_ &= bits_;
    return other;
  }
  [[nodiscard]] Features operator|(Features other) const {
    other.bits_ |= bits_;
    return other;
  }
  [[nodiscard]] Features operator-(Features other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }
  bool operator==(const Features&) const = default;

 private:
  std::bitset<featureCount> bits_;
};

// Names that are unknown are left out.
[[nodiscard]] Features featuresNamed(const std::set<std::string>& names);

}  // namespace wrtcheck::program
