#include "harness/package/gradcheck/samples.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/io/files.h"
#include "oracles/swift/text.h"

namespace wrtcheck::gradcheck {

using Json = nlohmann::json;

struct Samples::Document {
  std::string path;
  Json entries;
};

namespace {

constexpr std::size_t guessesForSample = 8;

class Misfit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class SampleReader {
 public:
  explicit SampleReader(Sampler& sampler) : sampler_(sampler) {}

  void fields(const Json& given, Values& values, const std::vector<std::string>& names,
              const std::string& where) {
    if (given.is_array() && given.size() == values.size()) {
      for (std::size_t i = 0; i < values.size(); ++i)
        read(given[i], values[i], fmt::format("{}[{}]", where, i));
      return;
    }
    require(given.is_object(), given, where,
            fmt::format("an object, or an array of {} values", values.size()));
    for (const auto& [key, each] : given.items()) {
      auto name = std::find(names.begin(), names.end(), key);
      if (name == names.end()) name = std::find(names.begin(), names.end(), "_" + key);
      if (name == names.end()) {
        throw Misfit(
            fmt::format("{}: there is no '{}', only {}", where, key, fmt::join(names, ", ")));
      }
      read(each, values[static_cast<std::size_t>(name - names.begin())],
           fmt::format("{}.{}", where, key));
    }
  }

 private:
  static void require(bool holds, const Json& given, const std::string& where,
                      std::string_view wanted) {
    if (!holds) throw Misfit(fmt::format("{}: expected {}, not {}", where, wanted, given.dump()));
  }

  static std::vector<std::string> namesIn(const Shape& shape) {
    std::vector<std::string> names;
    names.reserve(shape.parts.size());
    for (const Shape::Part& part : shape.parts) names.push_back(part.name);
    return names;
  }

  Value made(const Json& given, const Shape& shape, const std::string& where) {
    if (!canMake(shape)) throw Misfit(fmt::format("{}: cannot make a {}", where, shape.name));
    Value value = sampler_.draw(shape, "");
    read(given, value, where);
    return value;
  }

  void enumeration(const Json& given, Value& value, const std::string& where) {
    const std::vector<std::string> names = namesIn(*value.shape);
    const bool hasPayload = given.is_object() && given.size() == 1;
    const std::string name = hasPayload          ? given.begin().key()
                             : given.is_string() ? given.get<std::string>()
                                                 : "";
    const auto found = std::find(names.begin(), names.end(), name.substr(name.starts_with('.')));
    require(found != names.end(), given, where, fmt::format("one of {}", fmt::join(names, ", ")));
    const auto tag = static_cast<std::size_t>(found - names.begin());
    const Shape& payload = *value.shape->parts[tag].shape;
    value.number = static_cast<double>(tag);
    value.items = {hasPayload ? made(given.front(), payload, where + "." + name)
                              : sampler_.draw(payload, name)};
  }

  void container(const Json& given, Value& value, const std::string& where) {
    const Shape& element = *value.shape->parts[0].shape;
    value.items.clear();
    if (value.shape->kind == Shape::Kind::Optional) {
      if (!given.is_null()) value.items.push_back(made(given, element, where));
      return;
    }
    const bool isKeyed = value.shape->kind == Shape::Kind::Dictionary && given.is_object();
    require(given.is_array() || isKeyed, given, where, "an array");
    for (const auto& [key, each] : given.items()) {
      value.items.push_back(made(isKeyed ? Json::array({key, each}) : each, element,
                                 fmt::format("{}[{}]", where, key)));
    }
  }

  void read(const Json& given, Value& value, const std::string& where) {
    const Shape& shape = *value.shape;
    if (shape.isAggregate()) return fields(given, value.items, namesIn(shape), where);
    if (shape.isContainer()) return container(given, value, where);
    if (shape.kind == Shape::Kind::Enum) return enumeration(given, value, where);
    if (shape.kind == Shape::Kind::String) {
      require(given.is_string(), given, where, "a string");
      value.text = given;
    } else if (shape.kind == Shape::Kind::Boolean) {
      require(given.is_boolean(), given, where, "true or false");
      value.number = given ? 1 : 0;
    } else if (shape.kind == Shape::Kind::Real) {
      require(given.is_number(), given, where, "a number");
      value.number = roundedFor(shape, given);
    } else {
      require(shape.kind == Shape::Kind::Integer, given, where, "nothing for " + shape.name);
      value.number = given.is_number() ? given.get<double>() : NAN;
      require(value.number == std::floor(value.number), given, where, "an integer");
    }
  }

  Sampler& sampler_;
};

}  // namespace

bool isCalled(const Declaration& declaration, const std::string& name) {
  const std::string& full = declaration.fullName;
  const std::string qualified = full.substr(0, full.rfind('('));
  return name == declaration.name || name == full || name == qualified ||
         full.ends_with("." + name) || qualified.ends_with("." + name);
}

Samples::Samples(const std::string& path) {
  Json entries;
  try {
    entries = Json::parse(harness::readFile(path));
  } catch (const Json::exception& error) {
    throw harness::InputError(fmt::format("{}: {}", path, swift::after(error.what(), "] ")));
  }
  const auto isList = [](const Json& each) { return each.is_array() && !each.empty(); };
  if (!entries.is_object() || !std::all_of(entries.begin(), entries.end(), isList)) {
    throw harness::InputError(fmt::format(
        R"({}: expected a list of samples for each name, as in {{"dewPoint": [{{"celsius": 20}}]}})",
        path));
  }
  document_ = std::make_shared<Document>(Document{path, std::move(entries)});
}

void Samples::requireKnownNames(const std::vector<Declaration>& declarations) const {
  if (!document_) return;
  for (const auto& entry : document_->entries.items()) {
    if (std::none_of(declarations.begin(), declarations.end(),
                     [&](const Declaration& each) { return isCalled(each, entry.key()); })) {
      throw harness::InputError(fmt::format("{}: no differentiable declaration is called '{}'",
                                            document_->path, entry.key()));
    }
  }
}

std::vector<Values> Samples::inputsFor(const Declaration& declaration, const Probe& probe,
                                       Sampler& sampler, std::string& misfit) const {
  if (!document_) return {};
  std::vector<std::string> names;
  for (const Probe::Input& input : probe.inputs) names.push_back(input.name);
  std::vector<Values> all;
  std::set<Words> seen;
  for (const auto& [name, list] : document_->entries.items()) {
    for (std::size_t i = 0; i < list.size() * guessesForSample && isCalled(declaration, name);
         ++i) {
      Values inputs =
          sampler.draw(i < list.size() * guessesForSample / 2 ? Sampler::Breadth::Tame
                                                              : Sampler::Breadth::Ordinary);
      const Json& given = list[i % list.size()];
      try {
        SampleReader(sampler).fields(
            given.is_primitive() ? Json::array({given}) : given, inputs, names,
            fmt::format("{}: {}[{}]", document_->path, name, i % list.size()));
      } catch (const Misfit& error) {
        misfit = error.what();
        continue;
      }
      Words key;
      encode(inputs, key);
      if (seen.insert(key).second) all.push_back(std::move(inputs));
    }
  }
  return all;
}

}  // namespace wrtcheck::gradcheck
