#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/program/feature_of.h"
#include "model/program/validity.h"

namespace wrtcheck::program {
namespace {

// Finds the features of one declaration's code. Many depend on whether a value is *varied*: whether
// the compiler has to assume that it depends on the inputs of a derivative.
class Census {
 public:
  Census(const Program& program, const Function* outermost, Features& found)
      : program_(program),
        context_{program, outermost != nullptr ? outermost->generics : none_},
        outermost_(outermost),
        found_(found) {}

  void function(const Function& function) {
    addSignature(context_, function, found_);
    frames_.push_back(&function);
    for (const Parameter& parameter : function.parameters) {
      if (parameter.fallback) {
        const bool outer = std::exchange(inDefault_, true);
        value(*parameter.fallback);
        inDefault_ = outer;
      }
      declare({parameter.id, parameter.type},
              context_.carries(parameter.type) || parameter.passing == Passing::Inout, false);
    }
    block(function.body);
    frames_.pop_back();
  }

  void probe(const Probe& probe) {
    const Expression& function = probe.function;
    // Every probe has a function, so the plainest way to give one is no feature.
    if (function.is(ExpressionKind::Reference) &&
        functionOf(program_, function.id).role == Role::Free) {
      functionValue(function);
    } else {
      value(function);
    }
    for (const Expression& input : probe.inputs) value(input);
  }

 private:
  struct Fact {
    bool varied;
    bool changeable;
    std::size_t depth;
  };

  void declare(const Variable& variable, bool varied, bool changeable) {
    addType(context_, variable.type, found_);
    facts_[variable.id] = {varied, changeable, frames_.size()};
  }

  bool read(const Fact& fact) {
    if (fact.depth == frames_.size()) return fact.varied;
    found_.set(Feature::Capture);
    if (!fact.varied) return false;
    found_.set(fact.changeable ? Feature::MutableCapture : Feature::ActiveCapture);
    for (std::size_t i = fact.depth; i < frames_.size(); ++i) capturing_.insert(frames_[i]->id);
    return true;
  }

  void block(const Block& statements) {
    for (const Statement& each : statements) statement(each, &statements);
  }

  void statement(const Statement& node, const Block* parent) {
    found_.set(featureOf(node.kind));
    bool varied = false;
    for (const Expression& each : node.expressions) varied = value(each);
    if (node.kind >= StatementKind::Assign && node.kind <= StatementKind::Swap) {
      const bool whole = node.is(StatementKind::Assign);
      change(node.expressions[0], varied, whole);
      if (node.is(StatementKind::Swap)) change(node.expressions[1], true, false);
      if (node.is(StatementKind::AddAssign) && node.expressions[0].type.is(TypeKind::Array)) {
        found_.set(Feature::Concatenation);
      }
    }
    const bool changeable = node.is(StatementKind::Var);
    const bool counts = node.kind >= StatementKind::For && node.kind <= StatementKind::Repeat;
    if (counts) plain(node.expressions[0], value(node.expressions[0]));
    for (const Variable& variable : node.variables) {
      declare(variable, (varied && !counts) || (changeable && context_.carries(variable.type)),
              changeable);
    }
    if (node.kind <= StatementKind::Var && node.variables.size() > 1) {
      found_.set(Feature::Destructuring);
    }
    if (node.is(StatementKind::Return) && parent != &frames_.back()->body) {
      found_.set(Feature::EarlyReturn);
    }
    if (node.is(StatementKind::Local)) {
      function(functionOf(program_, node.function));
      facts_[node.function] = {capturing_.contains(node.function), false, frames_.size()};
    }
    for (const Block& inner : node.blocks) block(inner);
  }

  // `whole` is for a value that is replaced without being read.
  void change(const Expression& place, bool varied, bool whole) {
    require(!varied || context_.carries(place.type), "only what has a derivative varies");
    if (place.is(ExpressionKind::Variable)) return;
    const Expression& owner = place.operands[0];
    if (isClass(program_, owner.type)) found_.set(Feature::ClassMutation);
    if (place.is(ExpressionKind::Field)) {
      const Field& field = fieldOf(program_, owner.type, place.id);
      require(!varied || !field.noDerivative, "no derivative is dropped");
      if (!isClass(program_, owner.type)) found_.set(Feature::FieldAssignment);
      if (field.storage == Field::Storage::Wrapped && !whole) found_.set(Feature::WrappedMutation);
    } else if (place.is(ExpressionKind::Call)) {
      const Function& setter = *setterOf(program_, place.id);
      if (!whole) found_.set(Feature::AccessorMutation);
      std::vector<bool> active(setter.parameters.size(), true);
      for (std::size_t i = 1; i < place.operands.size(); ++i) active[i] = value(place.operands[i]);
      differentiate(setter, active);
    } else {
      found_.set(place.is(ExpressionKind::Element) ? Feature::ElementAssignment
                 : place.is(ExpressionKind::Index) ? Feature::IndexAssignment
                 : place.is(ExpressionKind::Lane)  ? Feature::LaneAssignment
                                                   : Feature::UnwrapAssignment);
    }
    change(owner, varied, false);
  }

  // Whether the compiler cannot make a derivative from the callee's body here.
  [[nodiscard]] bool isSealed(const Function& callee) const {
    if (isNested(callee)) return isInlinable();
    return isDispatched(program_, callee) || isSealed(callee.placement);
  }
  [[nodiscard]] bool isSealed(Placement placement) const {
    return (program_.settings.layout != Settings::Layout::OneFile &&
            isClient() != (placement == Placement::Client)) ||
           isInlinable();
  }
  [[nodiscard]] bool isClient() const {
    return outermost_ == nullptr || outermost_->placement == Placement::Client;
  }
  [[nodiscard]] bool isInlinable() const {
    return program_.access >= Program::Access::UsableFromInline && outermost_ != nullptr &&
           (inDefault_ || isSerialized(*outermost_));
  }

  void differentiate(const Function& callee, const std::vector<bool>& active) {
    const bool registered = callee.registration != Function::Registration::None;
    require(!callee.retroactive || isClient(), "the registered derivative is visible");
    bool covered = callee.attribute || (registered && !isDispatched(program_, callee));
    for (std::size_t i = 0; i < active.size(); ++i) {
      const bool wrt = callee.parameters[i].wrt;
      require(wrt || !active[i] || callee.registration != Function::Registration::Opaque,
              "the registered derivative applies");
      covered &= wrt || !active[i];
      if (wrt && !active[i]) found_.set(Feature::ConstantArgument);
    }
    if (!covered && isSealed(callee)) found_.set(Feature::Undeclared);
  }

  void plain(const Expression& operand, bool varied) {
    if (!varied || context_.carries(operand.type)) return;
    require(!contains(operand.type, isFunction), "a function value does not vary");
    found_.set(Feature::ActiveInteger);
  }

  bool call(const Expression& node, std::vector<bool> active) {
    const Function& callee = functionOf(program_, node.id);
    found_.set(Feature::Calls);
    if (&callee == outermost_) {
      require(callee.inlining != Function::Inlining::Transparent, "inlining ends");
      found_.set(Feature::Recursion);
    }
    bool varied = callee.role == Role::Local && read(facts_.at(node.id));
    for (std::size_t i = 0; i < active.size(); ++i) {
      varied |= active[i];
      const Expression& operand = node.operands[i];
      if (callee.parameters[i].passing != Passing::Inout) continue;
      change(operand, context_.carries(operand.type), false);
      // The compiler cannot know that it does not depend on the other arguments.
      if (operand.is(ExpressionKind::Variable)) facts_.at(operand.id).varied = true;
    }
    if (varied) differentiate(callee, active);
    return varied;
  }

  bool apply(const Expression& node, const std::vector<bool>& active) {
    const Type& type = node.operands[0].type;
    bool varied = active[0];
    for (std::size_t i = 1; i < active.size(); ++i) varied |= active[i];
    for (std::size_t i = 1; i < active.size() && varied; ++i) {
      const Type& parameter = type.parts[i - 1];
      if (parameter.is(TypeKind::Inout)) change(node.operands[i], true, false);
      if (parameter.is(TypeKind::Excluded)) {
        require(!active[i], "what is excluded does not vary");
      } else if (!active[i]) {
        found_.set(Feature::ConstantArgument);
      }
    }
    return varied;
  }

  bool functionValue(const Expression& node) {
    const Function& code = functionOf(program_, node.id);
    if (node.is(ExpressionKind::Closure)) function(code);
    const bool varied =
        (code.role == Role::Local ? read(facts_.at(node.id)) : capturing_.contains(node.id)) ||
        (!node.operands.empty() && value(node.operands[0]));
    // Swift takes what a `@differentiable` value has captured for constant.
    require(!varied || node.type.is(TypeKind::Function), "no derivative is dropped");
    std::vector<bool> active(node.operands.size(), varied);
    for (std::size_t i = 0; i + 1 < node.type.parts.size(); ++i) {
      active.push_back(!node.type.parts[i].is(TypeKind::Excluded));
    }
    if (narrows(program_, node)) found_.set(Feature::Narrowing);
    if (!node.operands.empty()) found_.set(Feature::BoundMethod);
    differentiate(code, active);
    return varied;
  }

  bool value(const Expression& node) {
    using enum Expression::Kind;
    addType(context_, node.type, found_);
    found_.set(featureOf(node.kind));
    if (node.is(Variable)) return read(facts_.at(node.id));
    if (node.is(Reference) || node.is(Closure)) return functionValue(node);
    std::vector<bool> active;
    for (const Expression& operand : node.operands) active.push_back(value(operand));
    const bool varied = std::ranges::count(active, true) > 0;
    switch (node.kind) {
      case Constant:
      case Count:
        return false;
      case Ternary:
        return active[1] || active[2];
      case Less:
      case And:
      case IsNil:
      case Tuple:
      case Element:
      case Erase:
        return varied;
      case Field:
      case KeyPath:
        return varied && !fieldOf(program_, node.operands[0].type, node.id).noDerivative;
      case Construct:
        for (std::size_t i = 0; i < active.size(); ++i) {
          require(!active[i] || !nominalOf(program_, node.type.id).fields[i].noDerivative,
                  "no derivative is dropped");
        }
        // The initializer of a class that is not final cannot have the attribute.
        if (varied && nominalOf(program_, node.id).kind == Nominal::Kind::Class &&
            isSealed(Placement::Default)) {
          found_.set(Feature::Undeclared);
        }
        return varied;
      case Apply:
        return apply(node, active);
      case Chain:
      case Inject:
      case Some:
        if (varied) found_.set(Feature::Wrapping);
        break;
      case Lanes:
        require(!varied, "this initializer has no derivative");
        break;
      case Case:
        if (varied) found_.set(Feature::ActiveEnum);
        break;
      default:
        break;
    }
    for (std::size_t i = 0; i < active.size(); ++i) plain(node.operands[i], active[i]);
    return node.is(Call) || node.is(SuperCall) ? call(node, active) : varied;
  }

  const std::vector<Generic> none_;
  const Program& program_;
  Context context_;
  const Function* outermost_;  // Null for the probe.
  Features& found_;
  std::vector<const Function*> frames_;
  std::map<Id, Fact> facts_;
  std::set<Id> capturing_;  // The nested functions that capture something varied.
  bool inDefault_ = false;
};

bool isOnlyFamily(Feature feature) {
  return feature == Feature::Branches || feature == Feature::Loops || feature == Feature::Members;
}

}  // namespace

Features takeCensus(const Program& program) {
  Features found;
  addDeclarations(program, found);
  for (const Function& function : program.functions) {
    if (!isNested(function)) Census(program, &function, found).function(function);
  }
  if (program.probe) Census(program, nullptr, found).probe(*program.probe);
  for (const Feature each : found.list()) {
    const Feature family = parentOf(each);
    if (isOnlyFamily(family) && each != Feature::EarlyReturn) found.set(family);
  }
  return found;
}

}  // namespace wrtcheck::program
