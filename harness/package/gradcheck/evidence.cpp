#include "harness/package/gradcheck/evidence.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/package/gradcheck/driver/probe_text.h"
#include "oracles/swift/text.h"

namespace wrtcheck::gradcheck {
namespace {

bool differsIn(const std::vector<Judgement>& row) {
  return std::any_of(row.begin(), row.end(),
                     [](const Judgement& each) { return each.kind == Judgement::Kind::Differs; });
}

std::string quotedText(const std::string& text) {
  std::string result = "\"";
  for (const unsigned char each : text) {
    if (each == '"' || each == '\\') result += '\\';
    result +=
        each < ' ' ? fmt::format("\\u{{{:x}}}", each) : std::string(1, static_cast<char>(each));
  }
  return result + "\"";
}

// Writes values as Swift.
class Literals {
 public:
  enum class Purpose : std::uint8_t { Reading, Compiling };
  Literals(const Setting& setting, Purpose purpose) : setting_(setting), purpose_(purpose) {}

  [[nodiscard]] std::string of(const Value& value) const {
    const Shape& shape = *value.shape;
    switch (shape.kind) {
      case Shape::Kind::Real:
      case Shape::Kind::Integer:
        return numberText(value);
      case Shape::Kind::Boolean:
        return value.number != 0 ? "true" : "false";
      case Shape::Kind::String:
        return quotedText(value.text);
      case Shape::Kind::Optional:
        return value.items.empty() ? "nil" : of(value.items[0]);
      case Shape::Kind::Array:
      case Shape::Kind::Lanes:
        return "[" + items(value) + "]";
      case Shape::Kind::Dictionary:
        return value.items.empty() ? "[:]" : "[" + items(value) + "]";
      case Shape::Kind::Tuple:
        return "(" + items(value) + ")";
      case Shape::Kind::Enum:
        return enumeration(value);
      case Shape::Kind::Struct:
      case Shape::Kind::Class:
        return nominal(value);
      case Shape::Kind::Function:
      case Shape::Kind::Opaque:
        break;
    }
    return "{ $0 * $0 * 0.25 + $0 }";
  }

 private:
  [[nodiscard]] std::string items(const Value& value, bool hasLabels = true) const {
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      const Value& item = value.items[i];
      const std::string label =
          hasLabels && value.shape->isAggregate() ? value.shape->parts[i].name : "";
      texts.push_back(value.shape->kind == Shape::Kind::Dictionary
                          ? of(item.items[0]) + ": " + of(item.items[1])
                          : (label.empty() ? "" : identifier(label) + ": ") + of(item));
    }
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  [[nodiscard]] std::string enumeration(const Value& value) const {
    const std::string name =
        "." + identifier(value.shape->parts[static_cast<std::size_t>(value.number)].name);
    const Value& payload = value.items[0];
    if (payload.shape->kind != Shape::Kind::Tuple) return name + "(" + of(payload) + ")";
    return payload.items.empty() ? name : name + of(payload);
  }

  // Whether a type has an initializer that takes each of its fields.
  [[nodiscard]] bool isMemberwise(const Shape& shape, std::string path) const {
    while (swift::mentions(path, ">")) {
      const std::size_t close = path.find('>');
      const std::size_t open = path.rfind('<', close);
      if (open == std::string::npos) return false;
      path.erase(open, close - open + 1);
    }
    const Scope* type = setting_.types.declarationOf(path);
    if (type == nullptr) return path.ends_with("TangentVector");
    bool isImplicit = type->file != standardLibraryFile;
    for (const Function& each : setting_.outline.functions) {
      if (!each.scope || setting_.outline.scopes[*each.scope].path != path) continue;
      const bool isInBody = &setting_.outline.scopes[*each.scope] == type;
      if (each.isStored && !each.isStatic) {
        const File& file = setting_.outline.files[each.file];
        const bool isFixed = each.body && file.tokens[each.keyword].is("let");
        isImplicit = isImplicit && !isFixed && each.privateWords.empty();
      }
      if (each.kind != Function::Kind::Init) continue;
      isImplicit = isImplicit && !isInBody;
      if (std::equal(each.parameters.begin(), each.parameters.end(), shape.parts.begin(),
                     shape.parts.end(),
                     [](const auto& one, const auto& other) { return one.label == other.name; })) {
        return true;
      }
    }
    return isImplicit;
  }

  [[nodiscard]] std::string nominal(const Value& value) const {
    const Shape& shape = *value.shape;
    if (shape.isTangentWrapper())
      return purpose_ == Purpose::Reading ? of(value.items[0])
                                          : ".init(" + of(value.items[0]) + ")";
    if (purpose_ == Purpose::Compiling && shape.name.ends_with(".TangentVector")) {
      Vector numbers;
      flatten(value, numbers);
      if (std::count(numbers.begin(), numbers.end(), 0.0) == std::ssize(numbers)) return ".zero";
    }
    const std::string type = typeText(setting_.outline, shape);
    if (type.starts_with("Range<")) return of(value.items[0]) + " ..< " + of(value.items[1]);
    if (type.starts_with("ClosedRange<")) return of(value.items[0]) + " ... " + of(value.items[1]);
    if (purpose_ == Purpose::Reading || shape.kind == Shape::Kind::Class ||
        isMemberwise(shape, type))
      return type + "(" + items(value) + ")";
    std::vector<std::string> fields;
    fields.reserve(shape.parts.size());
    for (const Shape::Part& part : shape.parts)
      fields.push_back(typeText(setting_.outline, *part.shape));
    return fmt::format("unsafeBitCast(({}) as ({}), to: {}.self)", items(value, false),
                       fmt::join(fields, ", "), type);
  }

  const Setting& setting_;
  Purpose purpose_;
};

std::vector<std::string> namesForTest(const Probe& probe) {
  std::vector<std::string> names;
  for (const Probe::Input& input : probe.inputs) {
    const bool isUsable = identifier(input.name) == input.name && input.name != probe.call.name &&
                          !input.name.starts_with('$');
    names.push_back(isUsable               ? input.name
                    : input.name == "self" ? "receiver"
                                           : fmt::format("input{}", names.size()));
  }
  return names;
}

// Asserts the partial that is furthest off. It needs nothing of our driver, so it takes at most
// three inputs and one result at a time.
std::string testOf(const Setting& setting, const Probe& probe, const Trial& trial) {
  const std::size_t seed = failingSeed(trial);
  std::optional<std::size_t> worst;
  const auto errorOf = [&](std::size_t i) {
    const double estimate = trial.judgements[seed][i].estimate;
    return std::abs(trial.claims[seed][i] - estimate) /
           std::max(std::abs(trial.claims[seed][i]), std::abs(estimate));
  };
  for (std::size_t i = 0; i < trial.directions.size() && !trial.judgements.empty(); ++i) {
    if (trial.judgements[seed][i].kind != Judgement::Kind::Differs) continue;
    if (!worst || errorOf(i) > errorOf(*worst)) worst = i;
  }
  // No operator of the standard library calls a differential.
  if (!worst || probe.routes.front() == Route::Differential) return "";
  const Coordinate& along = trial.directions[*worst];
  std::vector<std::size_t> varied = probe.wrt;
  while (varied.size() > 3)
    varied.erase(varied.back() == probe.wrt[along.space] ? varied.end() - 2 : varied.end() - 1);
  const auto position = std::find(varied.begin(), varied.end(), probe.wrt[along.space]);
  const std::string field =
      (varied.size() > 1 ? fmt::format(".{}", position - varied.begin()) : "") + along.access;

  const Literals literals(setting, Literals::Purpose::Compiling);
  const std::vector<std::string> names = namesForTest(probe);
  std::string name = probe.call.kind == Function::Kind::Named ? probe.call.name : "Gradient";
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  std::string text = fmt::format(
      "{}func {}() {{\n", probe.isMainActor ? "@MainActor " : "",
      identifier(fmt::format("test{}AtLine{}", name,
                             setting.outline.files[probe.call.file].lineOf(probe.call.keyword))));
  std::vector<std::string> points;
  for (std::size_t i = 0; i < names.size(); ++i) {
    text += fmt::format("  let {}: {} = {}\n", names[i], spell(probe.inputs[i].type),
                        literals.of(trial.inputs[i]));
    if (std::count(varied.begin(), varied.end(), i) > 0) points.push_back(names[i]);
  }
  std::set<std::size_t> seeded;
  for (std::size_t i = 0; i < trial.outputs.size(); ++i) {
    if (trial.seeds[seed][i] != 0) seeded.insert(trial.outputs[i].space);
  }
  std::vector<std::string> terms;
  for (const std::size_t result : seeded) {
    const std::string back = terms.empty() ? "back" : fmt::format("back{}", terms.size() + 1);
    const std::string call =
        fmt::format("{}({})", back, literals.of(trial.seedValues(seed)[result]));
    text += fmt::format("  let {} = pullback(at: {}, of: {})\n", back, fmt::join(points, ", "),
                        closureText(probe, names, varied, {result}));
    if (failsOnlyAgain(trial)) text += "  _ = " + call + "\n";
    terms.push_back(call + field);
  }
  const double estimate = trial.judgements[seed][*worst].estimate;
  return text + fmt::format(
                    "  let partial = {}\n  precondition(abs(partial - ({:.7g})) <= {:.3g}, "
                    "\"the partial is \\(partial)\")\n}}\n",
                    fmt::join(terms, " + "), estimate,
                    std::abs(trial.claims[seed][*worst] - estimate) / 4);
}

}  // namespace

bool failsOnlyAgain(const Trial& trial) {
  return trial.judgements.size() > 1 && !differsIn(trial.judgements.front()) &&
         differsIn(trial.judgements.back());
}

std::size_t failingSeed(const Trial& trial) {
  if (failsOnlyAgain(trial)) return trial.judgements.size() - 1;
  const auto found = std::find_if(trial.judgements.begin(), trial.judgements.end(), differsIn);
  return found == trial.judgements.end() ? 0 : found - trial.judgements.begin();
}

std::string typeText(const Outline& outline, const Shape& shape) {
  std::string text;
  for (std::string_view rest = shape.name; !rest.empty();) {
    const bool startsName = text.empty() || swift::mentions("<( ", {&text.back(), 1});
    const std::string_view word = swift::before(rest, ".");
    if (rest.starts_with("(extension in ") || rest.starts_with("(unknown context at ")) {
      rest = swift::after(rest, ")").substr(1);
    } else if (startsName && std::any_of(outline.files.begin(), outline.files.end(),
                                         [&](const File& file) { return file.module == word; })) {
      rest = swift::after(rest, ".");
      if (!rest.starts_with('(')) text += std::exchange(rest, rest.substr(1)).front();
    } else {
      text += std::exchange(rest, rest.substr(1)).front();
    }
  }
  return text;
}

Evidence evidenceOf(const Setting& setting, const Probe& probe, const Trial& trial) {
  const Literals literals(setting, Literals::Purpose::Reading);
  Evidence evidence{probe.instance};
  for (std::size_t i = 0; i < probe.inputs.size(); ++i)
    evidence.inputs.push_back({probe.inputs[i].name, literals.of(trial.inputs[i])});
  if (trial.judgements.empty()) return evidence;
  const std::size_t seed = failingSeed(trial);
  for (std::size_t i = 0; i < trial.outputs.size(); ++i) {
    const Coordinate& each = trial.outputs[i];
    if (trial.seeds[seed][i] == 0) continue;
    evidence.seed.push_back(
        {probe.results[each.space].name + each.path, fmt::format("{}", trial.seeds[seed][i])});
  }
  for (std::size_t i = 0; i < trial.directions.size(); ++i) {
    const Coordinate& each = trial.directions[i];
    const Judgement& judgement = trial.judgements[seed][i];
    const bool isClear = judgement.kind != Judgement::Kind::Unclear;
    evidence.partials.push_back({probe.inputs[probe.wrt[each.space]].name + each.path,
                                 trial.claims[seed][i] + 0.0,
                                 isClear ? std::optional(judgement.estimate + 0.0) : std::nullopt,
                                 judgement.kind == Judgement::Kind::Differs});
  }
  evidence.test = testOf(setting, probe, trial);
  return evidence;
}

}  // namespace wrtcheck::gradcheck
