#include "harness/package/gradcheck/driver/probe_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace wrtcheck::gradcheck {
namespace {

using Texts = std::vector<std::string>;
using Form = Function::Kind;

// `valueWithPullback` takes no more.
constexpr std::size_t mostArguments = 3;

std::string listed(const Texts& texts) { return fmt::format("{}", fmt::join(texts, ", ")); }

Texts variablesOf(const Probe& probe) {
  Texts names;
  for (std::size_t i = 0; i < probe.inputs.size(); ++i)
    names.push_back(fmt::format("wrtcheck{}", i));
  return names;
}

std::string labelled(const std::string& label, const std::string& value) {
  return label.empty() ? value : identifier(label) + ": " + value;
}

std::string valueOf(const Probe& probe, const Probe::Argument& argument, const Texts& names) {
  std::string text = argument.code;
  if (argument.input)
    text += (probe.inputs[*argument.input].isInout ? "&" : "") + names[*argument.input];
  return argument.code.starts_with('{') ? text + " }" : text;
}

// What comes before the name of a member.
std::string receiverOf(const Probe& probe, const Texts& names) {
  if (probe.hasSelf) return names[0];
  return probe.host ? spell(*probe.host) : "";
}

std::string witnessCaller(const Probe& probe) {
  std::string name = fmt::format("wrtcheckWitness{}_", probe.declaration);
  for (const unsigned char character : probe.instance + fmt::format("{}", probe.wrt))
    name += fmt::format("{:02x}", character);
  return name;
}

std::string callOf(const Probe& probe, const Texts& names, bool throughWitness) {
  const Function& call = probe.call;
  Texts values;
  Texts arguments;
  for (const Probe::Argument& argument : probe.arguments) {
    values.push_back(valueOf(probe, argument, names));
    arguments.push_back(labelled(argument.label, values.back()));
  }
  const std::string receiver = receiverOf(probe, names);
  const std::string member = (receiver.empty() ? "" : receiver + ".") +
                             (throughWitness ? witnessCaller(probe) : identifier(call.name));
  std::string assignment;
  if (probe.accessor == Accessor::Set) {
    assignment = " = " + values.at(0);
    arguments.erase(arguments.begin());
  }
  const auto operand = [&](std::size_t i) {
    return values.at(i).substr(values.at(i).starts_with('&') ? 1 : 0);
  };
  switch (call.kind) {
    case Form::Named:
      break;
    case Form::Infix:
      return fmt::format("{} {} {}", operand(0), call.name, operand(1));
    case Form::Prefix:
      return call.name + operand(0);
    case Form::Postfix:
      return operand(0) + call.name;
    case Form::Init:
      return fmt::format("{}({})", receiver, listed(arguments));
    case Form::Subscript:
      return fmt::format("{}[{}]{}", receiver, listed(arguments), assignment);
    case Form::Property:
      return member + assignment;
  }
  return fmt::format("{}({})", member, listed(arguments));
}

// A statement that leaves what the call returns in `wrtcheckResult`.
std::string callStatement(const Probe& probe, const Texts& names, bool throughWitness) {
  std::string call = (probe.call.isThrowing ? "try! " : "") + callOf(probe, names, throughWitness);
  if (probe.returned.isVoid()) return call;
  return fmt::format("let wrtcheckResult: {} = {}", spell(probe.returned), call);
}

std::string resultOf(const Probe::Result& result, const Texts& names) {
  if (result.input) return names[*result.input];
  return result.element ? fmt::format("wrtcheckResult.{}", *result.element) : "wrtcheckResult";
}

// `first(a, first(b, c))`, with brackets of choice.
std::string nested(const Texts& parts, std::string_view open, std::string_view close,
                   std::size_t from = 0) {
  if (from + 1 == parts.size()) return parts[from];
  return fmt::format("{}{}, {}{}", open, parts[from], nested(parts, open, close, from + 1), close);
}

// Element `index` of `count` in nested pairs.
std::string element(std::string pairs, std::size_t index, std::size_t count) {
  for (std::size_t i = 0; i < index; ++i) pairs += ".second";
  return index + 1 < count ? pairs + ".first" : pairs;
}

std::string differentiableElement(std::string pairs, std::size_t index, std::size_t count) {
  for (std::size_t i = 0; i < index; ++i) pairs = fmt::format("wrtcheckSecond({})", pairs);
  return index + 1 < count ? fmt::format("wrtcheckFirst({})", pairs) : pairs;
}

std::string cells(const Texts& values) {
  Texts all;
  for (const std::string& value : values) all.push_back("Wrtcheck.Cell(" + value + ")");
  return "[" + listed(all) + "]";
}

std::string resultCells(const Probe& probe, const Texts& names) {
  Texts values;
  for (const Probe::Result& result : probe.results) values.push_back(resultOf(result, names));
  return cells(values);
}

std::string unpackInputs(const Probe& probe, const Texts& names, bool isMutable) {
  std::string text;
  for (std::size_t i = 0; i < probe.inputs.size(); ++i) {
    text += fmt::format("    {} {}: {} = wrtcheckCells[{}].get()\n",
                        isMutable && probe.inputs[i].isInout ? "var" : "let", names[i],
                        spell(probe.inputs[i].type), i);
  }
  return text;
}

std::string tangentOf(const Type& type) { return spell(type) + ".TangentVector"; }

std::string wrapped(const Outline& outline, const Probe& probe, const std::string& name,
                    const std::string& body) {
  std::string copy;
  if (probe.call.isLocal && probe.call.body) {
    // It compiles here unless it captures something.
    copy =
        "  " +
        outline.files[probe.call.file].cursor().text({probe.call.keyword, probe.call.body->end}) +
        "\n";
  }
  return fmt::format("{}fileprivate func {}() {{\n{}{}}}\n", probe.isMainActor ? "@MainActor " : "",
                     name, copy, body);
}

std::string witnessExtension(const Outline& outline, const Probe& probe) {
  const Function& call = probe.call;
  Texts parameters;
  Texts arguments;
  for (const Parameter& each : call.parameters) {
    const std::string name = fmt::format("x{}", parameters.size());
    parameters.push_back(fmt::format("{} {}: {}{}",
                                     each.label.empty() ? "_" : identifier(each.label), name,
                                     each.type.isInout ? "inout " : "", spell(each.type)));
    arguments.push_back(labelled(each.label, (each.type.isInout ? "&" : "") + name));
  }
  return fmt::format(
      "extension {} {{\n  fileprivate {}func {}({}) {}-> {} {{ {}self.{}({}) }}\n}}\n",
      identifier(outline.scopes[*call.scope].path), call.isMutating ? "mutating " : "",
      witnessCaller(probe), listed(parameters), call.isThrowing ? "throws " : "",
      spell(call.result), call.isThrowing ? "try " : "", identifier(call.name), listed(arguments));
}

std::string closureOf(const Probe& probe, const Texts& names,
                      const std::vector<std::size_t>& varied,
                      const std::vector<std::size_t>& results, bool throughWitness) {
  const std::size_t single = varied.size() > mostArguments ? mostArguments - 1 : varied.size();
  Texts inner = names;
  Texts parameters;
  Texts packed;
  std::string body;
  for (std::size_t i = 0; i < varied.size(); ++i) {
    const std::string type = spell(probe.inputs[varied[i]].type);
    if (i < single) {
      parameters.push_back(names[varied[i]] + ": " + type);
      continue;
    }
    packed.push_back(type);
    body += fmt::format("    let {}: {} = {}\n", names[varied[i]], type,
                        differentiableElement("wrtcheckRest", i - single, varied.size() - single));
  }
  if (!packed.empty())
    parameters.push_back("wrtcheckRest: " + nested(packed, "WrtcheckPair<", ">"));
  for (std::size_t i = 0; i < probe.inputs.size(); ++i) {
    if (!probe.inputs[i].isInout) continue;
    inner[i] = names[i] + "Changed";
    body += fmt::format("    var {} = {}\n", inner[i], names[i]);
  }
  if (body.empty() && results.size() == 1 && !probe.results[results[0]].element) {
    return fmt::format("{{ ({}) -> {} in\n    {}{}\n  }}", listed(parameters),
                       spell(probe.returned), probe.call.isThrowing ? "try! " : "",
                       callOf(probe, inner, throughWitness));
  }
  Texts types;
  Texts values;
  for (const std::size_t index : results) {
    types.push_back(spell(probe.results[index].type));
    values.push_back(resultOf(probe.results[index], inner));
  }
  return fmt::format("{{ ({}) -> {} in\n{}    {}\n    return {}\n  }}", listed(parameters),
                     nested(types, "WrtcheckPair<", ">"), body,
                     callStatement(probe, inner, throughWitness),
                     nested(values, "wrtcheckPair(", ")"));
}

std::string compilerRoute(const Probe& probe, const Texts& names) {
  const std::size_t count = probe.wrt.size();
  const std::size_t single = count > mostArguments ? mostArguments - 1 : count;
  Texts points;
  Texts packed;
  Texts gradients;
  for (std::size_t i = 0; i < count; ++i) {
    (i < single ? points : packed).push_back(names[probe.wrt[i]]);
    const std::string whole = count == 1 ? "d" : fmt::format("d.{}", std::min(i, single));
    gradients.push_back(i < single ? whole : element(whole, i - single, count - single));
  }
  if (!packed.empty()) points.push_back(nested(packed, "WrtcheckPair(", ")"));
  std::vector<std::size_t> all(probe.results.size());
  std::iota(all.begin(), all.end(), 0);
  Texts values;
  Texts seeds;
  for (const std::size_t i : all) {
    values.push_back(element("wrtcheckBoth.0", i, all.size()));
    seeds.push_back(fmt::format("s[{}].get()", i));
  }
  return fmt::format(
      "{}    let wrtcheckBoth = _Differentiation.valueWithPullback(at: {}, of: {})\n"
      "    return ({}, {{ s in let d = wrtcheckBoth.1({}); return {} }})\n",
      unpackInputs(probe, names, false), listed(points),
      closureOf(probe, names, probe.wrt, all, probe.usesWitness), cells(values),
      nested(seeds, "WrtcheckPair(", ")"), cells(gradients));
}

std::string ruleRoute(const Function& rule, const Probe& probe, const Texts& names, Route route) {
  Probe direct = probe;
  direct.call.kind = rule.kind;
  direct.call.name = rule.name;
  direct.accessor = Accessor::Get;
  for (std::size_t i = 0; i < direct.arguments.size() && i < rule.parameters.size(); ++i)
    direct.arguments[i].label = rule.parameters[i].label;

  // A differential is a pullback with the roles exchanged.
  std::vector<Probe::Result> taken = probe.results;
  std::vector<Probe::Result> given;
  given.reserve(probe.wrt.size());
  for (const std::size_t input : probe.wrt) {
    const Probe::Input& each = probe.inputs[input];
    given.push_back({each.name, each.type, each.isInout ? std::optional(input) : std::nullopt});
  }
  if (route == Route::Differential) std::swap(taken, given);
  std::string body;
  Texts seeds;
  for (const Probe::Result& each : taken) {
    const std::string name =
        each.input ? fmt::format("i{}", *each.input) : fmt::format("v{}", seeds.size());
    body += fmt::format("{} {}: {} = s[{}].get(); ", each.input ? "var" : "let", name,
                        tangentOf(each.type), seeds.size());
    seeds.push_back((each.input ? "&" : "") + name);
  }
  const auto returned = std::count_if(given.begin(), given.end(),
                                      [](const Probe::Result& each) { return !each.input; });
  Texts tangents;
  std::size_t position = 0;
  for (const Probe::Result& each : given) {
    const std::string part = returned == 1 ? "d" : fmt::format("d.{}", position);
    position += each.input ? 0 : 1;
    tangents.push_back((each.input ? fmt::format("i{}", *each.input) : part) + " as " +
                       tangentOf(each.type));
  }
  return fmt::format(
      "{}    let wrtcheckBoth = {}{}\n    let wrtcheckResult: {} = wrtcheckBoth.0\n"
      "    return ({}, {{ s in {}let d = wrtcheckBoth.1({}); return {} }})\n",
      unpackInputs(probe, names, true), rule.isThrowing ? "try! " : "",
      callOf(direct, names, false), spell(probe.returned), resultCells(probe, names), body,
      listed(seeds), cells(tangents));
}

}  // namespace

std::string closureText(const Probe& probe, const std::vector<std::string>& names,
                        const std::vector<std::size_t>& varied,
                        const std::vector<std::size_t>& results) {
  return closureOf(probe, names, varied, results, false);
}

std::string functionText(const Outline& outline, const Probe& probe, std::size_t id,
                         const std::string& name) {
  const Texts names = variablesOf(probe);
  const auto space = [](const Type& type) { return "Wrtcheck.Space(" + spell(type) + ".self)"; };
  Texts inputs;
  Texts wrt;
  Texts results;
  for (const Probe::Input& input : probe.inputs) inputs.push_back(spell(input.type) + ".self");
  for (const std::size_t input : probe.wrt) wrt.push_back(space(probe.inputs[input].type));
  for (const Probe::Result& result : probe.results) results.push_back(space(result.type));
  return wrapped(outline, probe, name,
                 fmt::format("  Wrtcheck.declare({}, [{}], {}, [{}], [{}]) {{ wrtcheckCells in\n"
                             "{}    {}\n    return {}\n  }}\n",
                             id, listed(inputs), probe.wrt, listed(wrt), listed(results),
                             unpackInputs(probe, names, true), callStatement(probe, names, false),
                             resultCells(probe, names)));
}

std::string routeText(const Outline& outline, const Probe& probe, std::size_t id, Route route,
                      const std::string& name) {
  const Texts names = variablesOf(probe);
  const std::string body = route == Route::Compiler
                               ? compilerRoute(probe, names)
                               : ruleRoute(outline.functions[*probe.rule], probe, names, route);
  return (probe.usesWitness ? witnessExtension(outline, probe) : "") +
         wrapped(outline, probe, name,
                 fmt::format("  Wrtcheck.derive({}, {}) {{ wrtcheckCells in\n{}  }}\n", id,
                             static_cast<int>(route), body));
}

}  // namespace wrtcheck::gradcheck
