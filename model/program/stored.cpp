#include "model/program/stored.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <utility>

#include "model/program/stored_names.h"

namespace wrtcheck::program {
namespace {

using Json = nlohmann::json;

constexpr std::uint32_t storedFormat = 1;
constexpr std::size_t deepestNode = 256;
constexpr std::size_t longestQuote = 120;

// One place in the JSON, which is either read or written. So one description of each node serves
// for both directions. What is false, empty or absent is left out.
class Archive {
 public:
  Archive(Json& json, bool reads) : json_(json), reads_(reads) {}

  template <class Value>
  void operator()(const char* key, Value& value) {
    if (reads_) {
      expect(json_.is_object(), "an object");
      if (!json_.contains(key)) {
        if (isOmitted(value)) return;
        fail(std::string("'") + key + "' is missing");
      }
    } else if (isOmitted(value)) {
      return;
    }
    Archive(*this, json_[key], key).transfer(value);
  }

  void transfer(Program& it);

 private:
  Archive(const Archive& parent, Json& json, std::string step)
      : json_(json),
        reads_(parent.reads_),
        parent_(&parent),
        step_(std::move(step)),
        depth_(parent.depth_) {}

  [[noreturn]] void fail(const std::string& cause) const {
    std::string path;
    for (const Archive* at = this; at->parent_ != nullptr; at = at->parent_) {
      path.insert(0, "/" + at->step_);
    }
    if (path.size() > longestQuote) path = path.substr(0, longestQuote) + "...";
    throw Invalid("a stored program, at " + (path.empty() ? "/" : path) + ": " + cause);
  }
  void expect(bool condition, const char* what) const {
    if (!condition) fail(std::string("expected ") + what);
  }
  void descend() {
    if (++depth_ > deepestNode) fail("it is nested more than 256 deep");
  }

  static bool isOmitted(bool value) { return !value; }
  static bool isOmitted(Generic::Item value) { return value == Generic::Item::Free; }
  static bool isOmitted(Settings::Import value) { return value == Settings::Import::Binary; }
  template <class Item>
  static bool isOmitted(const std::vector<Item>& value) {
    return value.empty();
  }
  template <class Item>
  static bool isOmitted(const std::optional<Item>& value) {
    return !value;
  }
  template <class Value>
  static bool isOmitted(const Value& /*value*/) {
    return false;
  }

  template <class Value>
  void plain(Value& value, bool fits, const char* what) {
    if (!reads_) {
      json_ = value;
      return;
    }
    expect(fits, what);
    value = json_.get<Value>();
  }
  void transfer(bool& it) { plain(it, json_.is_boolean(), "true or false"); }
  void transfer(double& it) {
    plain(it, json_.is_number(), "a number");
    expect(std::isfinite(it), "a finite number");
  }
  void transfer(std::size_t& it) {
    plain(it, json_.is_number_unsigned(), "a whole number");
    expect(it <= std::numeric_limits<std::uint32_t>::max(), "a smaller number");
  }

  // Reads or writes one of the names, by its position.
  void choice(std::size_t& position, const std::vector<std::string_view>& names) {
    if (!reads_) {
      json_ = names.at(position);
      return;
    }
    expect(json_.is_string(), "a name");
    const auto found = std::ranges::find(names, json_.get_ref<const std::string&>());
    if (found == names.end()) fail(json_.dump().substr(0, longestQuote) + " is no known name");
    position = static_cast<std::size_t>(found - names.begin());
  }

  template <class Enum>
  requires std::is_enum_v<Enum>
  void transfer(Enum& it) {
    if constexpr (requires { storedNames(it); }) {
      const StoredNames<Enum> table = storedNames(it);
      std::vector<std::string_view> names;
      std::size_t position = table.size();
      for (const auto& [value, name] : table) {
        if (value == it) position = names.size();
        names.push_back(name);
      }
      choice(position, names);
      it = table[position].first;
    } else {  // An id.
      auto number = static_cast<std::size_t>(it);
      transfer(number);
      it = static_cast<Enum>(number);
    }
  }

  template <class Item>
  void transfer(std::vector<Item>& it) {
    if (reads_) {
      expect(json_.is_array(), "an array");
      it.resize(json_.size());
    }
    for (std::size_t i = 0; i < it.size(); ++i) {
      Archive(*this, json_[i], std::to_string(i)).transfer(it[i]);
    }
  }

  template <class Item>
  void transfer(std::optional<Item>& it) {
    if (!it) it.emplace();
    transfer(*it);
  }

  template <class... Alternatives>
  void alternative(OneOf<Alternatives...>& it) {
    descend();
    expect(!reads_ || (json_.is_object() && json_.contains("node")), "an object with a 'node'");
    std::size_t wanted = it.node.index();
    Archive(*this, json_["node"], "node")
        .choice(wanted, {storedName(static_cast<const Alternatives*>(nullptr))...});
    std::size_t position = 0;
    ((position++ == wanted ? transfer(reads_ ? it.node.template emplace<Alternatives>()
                                             : std::get<Alternatives>(it.node))
                           : void()),
     ...);
  }

  // Pairs of a key and a member.
  void members() {}
  template <class Value, class... Rest>
  void members(const char* key, Value& value, Rest&&... rest) {
    (*this)(key, value);
    members(rest...);
  }

  void transfer(Type& it);
  void transfer(Box& it) { transfer(*it); }
  void transfer(Expression& it) {
    alternative(it);
    members("type", it.type);
  }
  void transfer(Statement& it) { alternative(it); }

  void transfer(TupleLiteral& it) { members("elements", it.elements); }
  void transfer(ArrayLiteral& it) { members("elements", it.elements); }
  void transfer(Literal& it) { members("number", it.number); }
  void transfer(VariableRef& it) { members("variable", it.variable); }
  void transfer(Omitted& /*it*/) {}
  void transfer(Nil& /*it*/) {}
  void transfer(Unary& it) { members("op", it.op, "operand", it.operand); }
  void transfer(Binary& it) { members("op", it.op, "left", it.left, "right", it.right); }
  void transfer(Ternary& it) {
    members("condition", it.condition, "when_true", it.whenTrue, "when_false", it.whenFalse);
  }
  void transfer(Fused& it) { members("addend", it.addend, "left", it.left, "right", it.right); }
  void transfer(Reduce& it) {
    members("array", it.array, "initial", it.initial, "combine", it.combine);
  }
  void transfer(Element& it) { members("base", it.base, "position", it.position); }
  void transfer(Lane& it) { members("base", it.base, "position", it.position); }
  void transfer(Member& it) { members("base", it.base, "field", it.field, "access", it.access); }
  void transfer(Construct& it) { members("nominal", it.nominal, "arguments", it.arguments); }
  void transfer(EnumCase& it) { members("field", it.field, "payload", it.payload); }
  void transfer(Call& it) {
    members("function", it.function, "arguments", it.arguments, "type_arguments", it.typeArguments,
            "via_super", it.viaSuper);
  }
  void transfer(Apply& it) { members("callee", it.callee, "arguments", it.arguments); }
  void transfer(Reference& it) {
    members("function", it.function, "receiver", it.receiver, "type_arguments", it.typeArguments);
  }
  void transfer(Math& it) { members("function", it.function, "arguments", it.arguments); }
  void transfer(Closure& it) { members("function", it.function); }

  void transfer(Variable& it) { members("id", it.id, "type", it.type); }
  void transfer(Evaluate& it) { members("value", it.value); }
  void transfer(Binding& it) {
    members("keyword", it.keyword, "variables", it.variables, "value", it.value);
  }
  void transfer(Update& it) { members("op", it.op, "target", it.target, "value", it.value); }
  void transfer(If& it) {
    members("condition", it.condition, "then", it.then, "otherwise", it.otherwise, "unwrapped",
            it.unwrapped);
  }
  void transfer(Guard& it) {
    members("condition", it.condition, "otherwise", it.otherwise, "unwrapped", it.unwrapped);
  }
  void transfer(Switch::Arm& it) {
    if (!reads_) json_ = Json::object();
    members("body", it.body, "payload", it.payload);
  }
  void transfer(Switch& it) { members("subject", it.subject, "arms", it.arms); }
  void transfer(Loop& it) {
    members("form", it.form, "variable", it.variable, "over", it.over, "body", it.body, "condition",
            it.condition);
  }
  void transfer(Jump& it) { members("kind", it.kind); }
  void transfer(Return& it) { members("value", it.value); }
  void transfer(Catch& it) { members("body", it.body, "handler", it.handler); }
  void transfer(Defer& it) { members("body", it.body); }
  void transfer(LocalFunction& it) { members("function", it.function); }

  void transfer(Generic& it) {
    members("id", it.id, "origin", it.origin, "bound", it.bound, "protocol", it.protocol, "pin",
            it.pin, "pinned", it.pinned, "item", it.item);
  }
  void transfer(Parameter& it) {
    members("id", it.id, "type", it.type, "passing", it.passing, "wrt", it.wrt, "default",
            it.fallback);
  }
  void transfer(Function& it) {
    members("id", it.id, "role", it.role, "host", it.host, "generics", it.generics);
    members("parameters", it.parameters, "result", it.result, "effect", it.effect);
    members("attribute", it.attribute, "registration", it.registration, "inlining", it.inlining);
    members("placement", it.placement, "yields", it.yields, "implements", it.implements);
    members("body", it.body, "second_attribute", it.secondAttribute, "retroactive", it.retroactive);
    members("async", it.async);
  }
  void transfer(Field& it) {
    members("id", it.id, "type", it.type, "no_derivative", it.noDerivative, "storage", it.storage);
  }
  void transfer(Nominal& it) {
    members("id", it.id, "kind", it.kind, "fields", it.fields, "generic", it.generic);
    members("conditional", it.conditional, "base", it.base, "tangent", it.tangent);
    members("tangent_extension", it.tangentExtension, "explicit_init", it.explicitInit);
    members("frozen", it.frozen, "associated", it.associated);
  }
  void transfer(Conformance& it) {
    members("protocol", it.protocol, "host", it.host, "associated", it.associated);
  }
  void transfer(Probe& it) {
    members("op", it.op, "function", it.function, "inputs", it.inputs, "seed", it.seed);
    members("twice", it.twice, "driver", it.driver, "steps", it.steps, "moves", it.moves);
    members("checks_symbols", it.checksSymbols);
  }
  void transfer(Settings& it) {
    members("optimization", it.optimization, "layout", it.layout, "debug_info", it.debugInfo);
    members("swift6", it.swift6, "evolution", it.evolution, "skip_bodies", it.skipBodies);
    members("verify", it.verify, "builtin", it.builtin, "whole_module", it.wholeModule);
    members("testing", it.testing, "import", it.importing, "validate_tbd", it.validateTbd);
    members("forward_mode", it.forwardMode, "math", it.math, "concurrency", it.concurrency);
  }

  Json& json_;
  bool reads_;
  const Archive* parent_ = nullptr;
  std::string step_;
  std::size_t depth_ = 0;
};

// A type that is only a kind is stored as the name of that.
void Archive::transfer(Type& it) {
  descend();
  TypeKind kind = it.kind();
  std::vector<Type> parts = it.parts();
  std::optional<NominalId> nominal;
  std::optional<GenericId> generic;
  if (it.is(TypeKind::Variable)) generic = it.generic();
  if (it.is(TypeKind::Nominal) || it.is(TypeKind::Associated) || it.is(TypeKind::Existential)) {
    nominal = it.nominal();
  }
  if (reads_ ? json_.is_string() : parts.empty() && !nominal && !generic) {
    transfer(kind);
  } else {
    members("kind", kind, "parts", parts, "nominal", nominal, "generic", generic);
  }
  if (!reads_) return;
  try {
    it = kind == TypeKind::Variable && generic && parts.empty() ? Type(*generic)
         : nominal                                              ? Type(kind, *nominal, parts)
                                                                : Type(kind, parts);
  } catch (const Invalid& broken) {
    fail(std::string("expected that ") + broken.what());
  }
}

void Archive::transfer(Program& it) {
  std::size_t format = storedFormat;
  members("format", format);
  if (format != storedFormat) {
    fail("it has format " + std::to_string(format) + ", and this wrtcheck reads format 1");
  }
  members("nominals", it.nominals, "conformances", it.conformances, "functions", it.functions);
  members("root", it.root, "probe", it.probe, "access", it.access, "settings", it.settings);
}

}  // namespace

std::string toJson(const Program& program) {
  Json json;
  Program copy = program;
  Archive(json, false).transfer(copy);
  return json.dump() + "\n";
}

Program programFromJson(std::string_view text) {
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::exception& error) {
    throw Invalid(std::string("a stored program is no JSON: ") + error.what());
  }
  Program program;
  Archive(json, true).transfer(program);
  return program;
}

}  // namespace wrtcheck::program
