#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/program/feature_of.h"
#include "model/program/validity.h"
#include "model/program/walk.h"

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
    if (const auto* named = function.as<Reference>();
        named != nullptr && functionOf(program_, named->function).role == Role::Free) {
      functionValue(function, named->function);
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
    found_.set(featureOf(node));
    bool varied = false;
    for (const Expression* each : expressionsOf(node)) varied = value(*each);
    if (const auto* update = node.as<Update>()) {
      change(update->target, varied, update->op == UpdateOp::Assign);
      if (update->op == UpdateOp::Swap) change(update->value, true, false);
      if (update->op == UpdateOp::Add && update->target.type.is(TypeKind::Array)) {
        found_.set(Feature::Concatenation);
      }
    }
    const bool changeable = node.is(Binding::Keyword::Var);
    const bool counts = node.is<Loop>() && !node.is(LoopForm::ForEach);
    if (counts) plain(node.get<Loop>().over, value(node.get<Loop>().over));
    for (const Variable* variable : variablesOf(node)) {
      declare(*variable, (varied && !counts) || (changeable && context_.carries(variable->type)),
              changeable);
    }
    if (node.is<Binding>() && node.get<Binding>().variables.size() > 1) {
      found_.set(Feature::Destructuring);
    }
    if (node.is<Return>() && parent != &frames_.back()->body) found_.set(Feature::EarlyReturn);
    if (const auto* local = node.as<LocalFunction>()) {
      function(functionOf(program_, local->function));
      locals_[local->function] = {capturing_.contains(local->function), false, frames_.size()};
    }
    for (const Block* inner : blocksOf(node)) block(*inner);
  }

  // `whole` is for a value that is replaced without being read.
  void change(const Expression& place, bool varied, bool whole) {
    require(!varied || context_.carries(place.type), "only what has a derivative varies");
    if (place.is<VariableRef>()) return;
    const Expression& owner = *ownerOf(place);
    if (isClass(program_, owner.type)) found_.set(Feature::ClassMutation);
    if (const auto* member = place.as<Member>()) {
      const Field& field = fieldOf(program_, owner.type, member->field);
      require(!varied || !field.noDerivative, "no derivative is dropped");
      if (!isClass(program_, owner.type)) found_.set(Feature::FieldAssignment);
      if (field.storage == Field::Storage::Wrapped && !whole) found_.set(Feature::WrappedMutation);
    } else if (const auto* access = place.as<Call>()) {
      const Function& setter = *setterOf(program_, access->function);
      if (!whole) found_.set(Feature::AccessorMutation);
      std::vector<bool> active(setter.parameters.size(), true);
      for (std::size_t i = 1; i < access->arguments.size(); ++i)
        active[i] = value(access->arguments[i]);
      differentiate(setter, active);
    } else {
      found_.set(place.is<Element>()         ? Feature::ElementAssignment
                 : place.is(BinaryOp::Index) ? Feature::IndexAssignment
                 : place.is<Lane>()          ? Feature::LaneAssignment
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
    return isExported(program_) && outermost_ != nullptr &&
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

  bool call(const Call& node, std::vector<bool> active) {
    const Function& callee = functionOf(program_, node.function);
    found_.set(Feature::Calls);
    if (&callee == outermost_) {
      require(callee.inlining != Function::Inlining::Transparent, "inlining ends");
      found_.set(Feature::Recursion);
    }
    bool varied = callee.role == Role::Local && read(locals_.at(node.function));
    for (std::size_t i = 0; i < active.size(); ++i) {
      varied |= active[i];
      const Expression& operand = node.arguments[i];
      if (callee.parameters[i].passing != Passing::Inout) continue;
      change(operand, context_.carries(operand.type), false);
      // The compiler cannot know that it does not depend on the other arguments.
      if (const auto* name = operand.as<VariableRef>()) facts_.at(name->variable).varied = true;
    }
    if (varied) differentiate(callee, active);
    return varied;
  }

  bool apply(const Apply& node, const std::vector<bool>& active) {
    const Type& type = node.callee->type;
    bool varied = active[0];
    for (std::size_t i = 1; i < active.size(); ++i) varied |= active[i];
    for (std::size_t i = 1; i < active.size() && varied; ++i) {
      const Type& parameter = type.parts()[i - 1];
      if (parameter.is(TypeKind::Inout)) change(node.arguments[i - 1], true, false);
      if (parameter.is(TypeKind::Excluded)) {
        require(!active[i], "what is excluded does not vary");
      } else if (!active[i]) {
        found_.set(Feature::ConstantArgument);
      }
    }
    return varied;
  }

  bool functionValue(const Expression& node, FunctionId id) {
    const Function& code = functionOf(program_, id);
    if (node.is<Closure>()) function(code);
    const std::vector<const Expression*> receivers = operandsOf(node);
    const bool varied =
        (code.role == Role::Local ? read(locals_.at(id)) : capturing_.contains(id)) ||
        (!receivers.empty() && value(*receivers[0]));
    // Swift takes what a `@differentiable` value has captured for constant.
    require(!varied || node.type.is(TypeKind::Function), "no derivative is dropped");
    std::vector<bool> active(receivers.size(), varied);
    for (const Type& parameter : node.type.parameters()) {
      active.push_back(!parameter.is(TypeKind::Excluded));
    }
    if (narrows(program_, node)) found_.set(Feature::Narrowing);
    if (!receivers.empty()) found_.set(Feature::BoundMethod);
    differentiate(code, active);
    return varied;
  }

  void construction(const Expression& node, const std::vector<bool>& active) {
    for (std::size_t i = 0; i < active.size(); ++i) {
      require(!active[i] || !nominalOf(program_, node.type.nominal()).fields[i].noDerivative,
              "no derivative is dropped");
    }
    // The initializer of a class that is not final cannot have the attribute.
    if (nominalOf(program_, node.get<Construct>().nominal).kind == Nominal::Kind::Class &&
        isSealed(Placement::Default)) {
      found_.set(Feature::Undeclared);
    }
  }

  bool value(const Expression& node) {
    addType(context_, node.type, found_);
    found_.set(featureOf(node));
    // The library's `%` is inlined, with its checks.
    if (node.is(UnaryOp::Parity) && program_.settings.forwardMode)
      found_.set(Feature::ForwardBranch);
    if (const auto* name = node.as<VariableRef>()) {
      const Fact& fact = facts_.at(name->variable);
      // What is captured becomes an argument.
      if (fact.varied && fact.depth != frames_.size() && !context_.carries(node.type))
        found_.set(Feature::ActiveInteger);
      return read(fact);
    }
    if (const auto* named = node.as<Reference>()) return functionValue(node, named->function);
    if (const auto* closure = node.as<Closure>()) return functionValue(node, closure->function);
    const std::vector<const Expression*> operands = operandsOf(node);
    std::vector<bool> active;
    active.reserve(operands.size());
    for (const Expression* operand : operands) active.push_back(value(*operand));
    const bool varied = std::ranges::count(active, true) > 0;
    if (node.is(UnaryOp::WithoutDerivative) || node.is(UnaryOp::Count)) return false;
    if (node.is<Ternary>()) return active[1] || active[2];
    if (node.is(UnaryOp::Is)) return false;
    if (node.is(BinaryOp::Gradient) && varied) found_.set(Feature::HigherOrder);
    if (node.is(BinaryOp::Less) || node.is(BinaryOp::And) || node.is(UnaryOp::IsNil) ||
        node.is(UnaryOp::Erase) || node.is(UnaryOp::Copy) || node.is<TupleLiteral>() ||
        node.is<Element>()) {
      return varied;
    }
    if (const auto* member = node.as<Member>();
        member != nullptr && !node.is(MemberAccess::Chain)) {
      return varied && !fieldOf(program_, member->base->type, member->field).noDerivative;
    }
    if (node.is<Construct>()) {
      if (varied) construction(node, active);
      return varied;
    }
    if (const auto* application = node.as<Apply>()) return apply(*application, active);
    if (varied) {
      require(!node.is(BinaryOp::Lanes), "this initializer has no derivative");
      if (node.is(MemberAccess::Chain) || node.is(UnaryOp::Inject) || node.is(UnaryOp::Some)) {
        found_.set(Feature::Wrapping);
      }
      if (node.is<EnumCase>()) found_.set(Feature::ActiveEnum);
    }
    // `try` is no operation on its value.
    for (std::size_t i = 0; i < active.size() && !isTry(node); ++i) plain(*operands[i], active[i]);
    return node.is<Call>() ? call(node.get<Call>(), active) : varied;
  }

  const std::vector<Generic> none_;
  const Program& program_;
  Context context_;
  const Function* outermost_;  // Null for the probe.
  Features& found_;
  std::vector<const Function*> frames_;
  std::map<VariableId, Fact> facts_;
  std::map<FunctionId, Fact> locals_;
  std::set<FunctionId> capturing_;  // The nested functions that capture something varied.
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
  if (program.settings.forwardMode) {
    require((found & Features::withoutJvp()).empty(), "what is called has a JVP");
    if (!(found & Features::branching()).empty()) found.set(Feature::ForwardBranch);
  }
  return found;
}

}  // namespace wrtcheck::program
