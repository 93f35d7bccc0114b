#include "harness/package/gradcheck/numerics/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace wrtcheck::gradcheck {
namespace {

constexpr int deepestContainer = 8;
constexpr double ordinaryReach = 30;

bool hasPart(std::string name, std::initializer_list<std::string_view> parts) {
  for (char& each : name) each = each >= 'A' && each <= 'Z' ? static_cast<char>(each + 32) : each;
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return name.find(part) != std::string::npos; });
}

// A rule for an iterative method is right only once the method has converged.
bool isTolerance(const std::string& name) {
  return name == "eps" || name.ends_with("tol") ||
         hasPart(name, {"tolerance", "epsilon", "accuracy"});
}
bool isIterationCount(const std::string& name) {
  return hasPart(name, {"iter", "terms", "maxsteps", "sweeps"});
}

// Code guards against tiny and huge numbers with shortcuts, which are not meant to be exact.
std::set<double> ordinaryOnly(const std::set<double>& numbers) {
  std::set<double> kept;
  for (const double each : numbers) {
    if (std::abs(each) < 1e9) kept.insert(std::abs(each) < 2e-3 ? 0 : each);
  }
  return kept;
}

struct Scalar {
  Value* value;
  std::string name;
};

void collectParts(Value& value, const std::string& name, std::vector<Scalar>& parts) {
  const Shape& shape = *value.shape;
  const bool isWhole = !shape.isAggregate() && shape.kind != Shape::Kind::Array &&
                       shape.kind != Shape::Kind::Dictionary && shape.kind != Shape::Kind::Function;
  if (isWhole && !name.starts_with('$')) parts.push_back({&value, name});
  for (std::size_t i = 0; !isWhole && i < value.items.size(); ++i) {
    const bool isNamed = shape.isAggregate() && !shape.parts[i].name.empty();
    Value& item = shape.kind == Shape::Kind::Dictionary ? value.items[i].items[1] : value.items[i];
    if (!shape.name.starts_with("Swift.Range<") && !shape.name.starts_with("Swift.ClosedRange<"))
      collectParts(item, isNamed ? shape.parts[i].name : name, parts);
  }
}

void sortByNumber(Values& values) {
  std::sort(values.begin(), values.end(),
            [](const Value& one, const Value& other) { return one.number < other.number; });
}

}  // namespace

double Random::between(double low, double high) {
  return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
}

double Random::logBetween(double low, double high) {
  return std::exp(between(std::log(low), std::log(high)));
}

double roundedFor(const Shape& shape, double number) {
  return shape.bytes <= sizeof(float) ? static_cast<float>(number) : number;
}

Sampler::Sampler(std::vector<const Shape*> shapes, std::vector<std::string> names, Hints hints,
                 Random& random)
    : hints_(std::move(hints)), random_(random) {
  for (std::size_t i = 0; i < shapes.size(); ++i) inputs_.push_back({names[i], shapes[i]});
  hints_.thresholds = ordinaryOnly(hints_.thresholds);
  for (auto& [name, bounds] : hints_.bounds) bounds = ordinaryOnly(bounds);
  std::erase_if(hints_.bounds, [](const auto& entry) { return entry.second.empty(); });
}

void Sampler::chooseStyle(Breadth breadth) {
  using enum Reals;
  isWild_ = breadth == Breadth::Wild;
  const bool reachesFar = !hints_.thresholds.empty() && *hints_.thresholds.rbegin() > ordinaryReach;
  if (breadth == Breadth::Tame) {
    reals_ = random_.oneOf(std::array{Fraction, Positive, Positive});
  } else if (isWild_) {
    reals_ = random_.oneOf(std::array{Fraction, Positive, Spread, Guided, Guided, Guided, Wide});
  } else {
    reals_ = random_.oneOf(std::array{Fraction, Signed, Signed, Spread, SignedSpread, Guided,
                                      Guided, reachesFar ? Wide : Spread});
  }
  counts_ = random_.oneOf(std::array{Counts::Length, Counts::Index, Counts::Free, Counts::Free,
                                     Counts::Dimensions, Counts::Dimensions});
  if (isWild_ && random_.chance(0.4)) counts_ = Counts::Independent;
  length_ = random_.oneOf(std::array<std::size_t, 8>{1, 2, 2, 3, 3, 3, 4, 5});
  if (!hints_.subscripts.empty() && random_.chance(0.6)) length_ = *hints_.subscripts.rbegin() + 1;
  if (!hints_.thresholds.empty() && random_.chance(0.25)) {
    const double count = random_.oneOf(hints_.thresholds);
    if (count >= 1 && count <= (isWild_ ? 256 : 32) && count == std::floor(count))
      length_ = static_cast<std::size_t>(count) + random_.below(2);
  }
  sorts_ = random_.chance(0.3);
}

Values Sampler::draw(Breadth breadth) {
  chooseStyle(breadth);
  return drawFields(inputs_, "", 0);
}

Values Sampler::vary(Values inputs) {
  std::vector<Scalar> parts;
  for (std::size_t i = 0; i < inputs.size(); ++i) collectParts(inputs[i], inputs_[i].name, parts);
  for (std::size_t left = parts.empty() ? 0 : 1 + random_.below(2); left > 0; --left) {
    chooseStyle(Breadth::Ordinary);
    const Scalar part = random_.oneOf(parts);
    *part.value = draw(*part.value->shape, part.name, 1);
  }
  // Otherwise many samples would share most of their numbers.
  for (const Scalar& part : parts) {
    if (part.value->shape->kind != Shape::Kind::Real || isTolerance(part.name)) continue;
    const double moved = part.value->number * random_.between(0.97, 1.03);
    part.value->number = roundedFor(*part.value->shape, std::stod(fmt::format("{:.4g}", moved)));
  }
  for (Value& input : inputs) keepInvariants(input);
  return inputs;
}

// Values are made without their initializers, but a rule may rely on what those check.
void Sampler::keepInvariants(Value& value) {
  const bool isNominal =
      value.shape->kind == Shape::Kind::Struct || value.shape->kind == Shape::Kind::Class;
  for (std::size_t i = 0; i < value.items.size() && !hints_.invariants.empty(); ++i) {
    Value& field = value.items[i];
    keepInvariants(field);
    if (!isNominal || field.shape->kind != Shape::Kind::Real) continue;
    const auto found = hints_.invariants.find({value.shape->ownName(), value.shape->parts[i].name});
    if (found == hints_.invariants.end()) continue;
    const auto [low, high] = found->second;
    if (field.number > low && field.number < high) continue;
    const double distance = std::abs(field.number);
    const double inside = std::isfinite(high - low)
                              ? low + (high - low) * random_.between(0.05, 0.95)
                          : std::isfinite(low) ? low + distance
                                               : high - distance;
    field.number = roundedFor(*field.shape, inside);
  }
}

double Sampler::drawNear(const std::set<double>& bounds) {
  const std::vector<double> sorted(bounds.begin(), bounds.end());
  std::size_t gap = random_.below(sorted.size() + 1);
  // Most preconditions ask for more than one bound, or for a place between two.
  if (isWild_ && random_.chance(0.7))
    gap = 1 + random_.below(std::max<std::size_t>(sorted.size() - 1, 1));
  if (gap > 0 && gap < sorted.size()) {
    const double margin = (sorted[gap] - sorted[gap - 1]) * 0.03;
    return random_.between(sorted[gap - 1] + margin, sorted[gap] - margin);
  }
  const double edge = gap == 0 ? sorted.front() : sorted.back();
  const double distance = (edge == 0 ? 2 : std::abs(edge)) * random_.logBetween(0.05, 2);
  return gap == 0 ? edge - distance : edge + distance;
}

double Sampler::drawReal(const std::string& name, Reals style) {
  const auto usual = hints_.defaults.find(name);
  const bool hasDefault = usual != hints_.defaults.end() && usual->second != 0;
  if (isTolerance(name) && !(isWild_ && random_.chance(0.3)))
    return hasDefault ? usual->second : 1e-6;
  if (hasDefault && random_.chance(0.3)) return usual->second * random_.between(0.8, 1.25);
  const auto bounds = hints_.bounds.find(name);
  switch (style) {
    case Reals::Fraction:
      return random_.between(0.05, 0.95);
    case Reals::Positive:
      return random_.logBetween(0.3, 4);
    case Reals::Signed:
      return random_.sign() * random_.between(0.05, 3);
    case Reals::Spread:
      return random_.logBetween(0.02, ordinaryReach);
    case Reals::SignedSpread:
      return random_.sign() * random_.logBetween(0.05, ordinaryReach / 2);
    case Reals::Guided:
      if (bounds != hints_.bounds.end() && random_.chance(0.85)) return drawNear(bounds->second);
      if (!hints_.thresholds.empty() && random_.chance(0.4))
        return drawNear({random_.oneOf(hints_.thresholds)});
      return drawReal(name, random_.oneOf(std::array{Reals::Fraction, Reals::Positive}));
    case Reals::Wide:
      break;
  }
  if (isWild_) return (random_.chance(0.1) ? -1 : 1) * random_.logBetween(1e-4, 1e6);
  return random_.logBetween(0.02, 4 * *hints_.thresholds.rbegin());
}

double Sampler::drawInteger(const std::string& name) {
  constexpr double converged = 60;
  constexpr double largest = 2000;
  const auto usual = hints_.defaults.find(name);
  const bool hasDefault = usual != hints_.defaults.end() && usual->second >= 1;
  if (isIterationCount(name) && !(isWild_ && random_.chance(0.3)))
    return hasDefault ? usual->second : converged;
  if (counts_ == Counts::Length) return static_cast<double>(length_);
  if (counts_ == Counts::Index) return static_cast<double>(random_.below(length_));
  if (counts_ != Counts::Free) return static_cast<double>(1 + random_.below(3));
  if (hasDefault && usual->second <= largest && random_.chance(0.3)) return usual->second;
  if (const auto bounds = hints_.bounds.find(name);
      bounds != hints_.bounds.end() && random_.chance(0.6)) {
    const double near =
        std::round(random_.oneOf(bounds->second)) + static_cast<double>(random_.below(3)) - 1;
    if (near >= 0 && near <= largest) return near;
  }
  return static_cast<double>(random_.below(7));
}

Values Sampler::drawFields(const std::vector<Shape::Part>& parts, const std::string& name,
                           int depth) {
  Values fields(parts.size());
  std::vector<std::size_t> dimensions;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].shape->kind != Shape::Kind::Integer) continue;
    fields[i] = draw(*parts[i].shape, parts[i].name, depth + 1);
    if (fields[i].number >= 1 && fields[i].number <= 3)
      dimensions.push_back(static_cast<std::size_t>(fields[i].number));
  }
  const std::size_t outer = length_;
  const bool isShaped = counts_ == Counts::Dimensions || counts_ == Counts::Independent;
  const auto chooseLength = [&] {
    length_ = random_.oneOf(dimensions);
    if (dimensions.size() > 1 && random_.chance(0.7)) length_ = dimensions[0] * dimensions[1];
  };
  if (isShaped && !dimensions.empty()) chooseLength();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (fields[i].shape != nullptr) continue;
    if (counts_ == Counts::Independent && !dimensions.empty()) chooseLength();
    if (counts_ == Counts::Independent && dimensions.empty()) {
      length_ = random_.oneOf(std::array{
          outer, outer, outer + 1, std::min(outer * outer, outer + 12), 1 + random_.below(6)});
    }
    fields[i] = draw(*parts[i].shape, parts[i].name.empty() ? name : parts[i].name, depth + 1);
  }
  length_ = outer;
  return fields;
}

Value Sampler::drawContainer(const Shape& shape, const std::string& name, int depth) {
  Value value{&shape};
  const Shape& element = *shape.parts[0].shape;
  // The storage of a lazy property starts with `$`.
  if (depth > deepestContainer || name.starts_with('$') || !canMake(element)) return value;
  std::size_t count = depth > 4 ? std::min<std::size_t>(length_, 3) : length_;
  if (shape.kind == Shape::Kind::Optional) count = random_.chance(0.7) ? 1 : 0;
  if (shape.kind == Shape::Kind::Dictionary) count = std::max(count, 2 * hints_.strings.size());
  std::set<Words> keys;
  for (std::size_t i = 0; i < count; ++i) {
    Value item = draw(element, name, depth + 1);
    if (shape.kind == Shape::Kind::Dictionary) {
      Words key;
      encode(item.items[0], key);
      if (!keys.insert(key).second) continue;
    }
    value.items.push_back(std::move(item));
  }
  if (sorts_ && element.kind == Shape::Kind::Real) sortByNumber(value.items);
  return value;
}

Value Sampler::draw(const Shape& shape, const std::string& name, int depth) {
  Value value{&shape};
  if (shape.isContainer()) return drawContainer(shape, name, depth);
  if (shape.isAggregate()) value.items = drawFields(shape.parts, name, depth);
  if (depth <= 1) keepInvariants(value);
  if (shape.name.starts_with("Swift.Range<") || shape.name.starts_with("Swift.ClosedRange<"))
    sortByNumber(value.items);
  if (shape.kind == Shape::Kind::Real) {
    // Four digits are easy to read in a report.
    value.number = roundedFor(shape, std::stod(fmt::format("{:.4g}", drawReal(name, reals_))));
  } else if (shape.kind == Shape::Kind::Integer) {
    value.number = drawInteger(name);
  } else if (shape.kind == Shape::Kind::Boolean) {
    value.number = static_cast<double>(random_.below(2));
  } else if (shape.kind == Shape::Kind::String) {
    value.text = !hints_.strings.empty() && random_.chance(0.85)
                     ? random_.oneOf(hints_.strings)
                     : random_.oneOf(std::array{"a", "b", "c"});
  } else if (shape.kind == Shape::Kind::Enum) {
    std::vector<std::size_t> cases;
    for (std::size_t i = 0; i < shape.parts.size(); ++i) {
      if (canMake(*shape.parts[i].shape)) cases.push_back(i);
    }
    // The cases without a payload come last.
    const std::size_t tag = depth > deepestContainer ? cases.back() : random_.oneOf(cases);
    value.number = static_cast<double>(tag);
    value.items.push_back(draw(*shape.parts[tag].shape, shape.parts[tag].name, depth + 1));
  }
  return value;
}

}  // namespace wrtcheck::gradcheck
