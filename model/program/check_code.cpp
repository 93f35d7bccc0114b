#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/program/build.h"
#include "model/program/validity.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

// Checks the types, scopes and effects of one declaration with all that is nested in it.
class CodeChecker {
 public:
  CodeChecker(const Program& program, const std::vector<Generic>& generics, bool client)
      : program_(program), context_{program, generics}, client_(client) {}

  void function(const Function& function) {
    const Scope outer = scope_;
    const Frame frame = std::exchange(frame_, {&function, function.effect});
    for (const Parameter& parameter : function.parameters) {
      if (parameter.fallback) {
        CodeChecker(program_, context_.generics, client_)
            .value(*parameter.fallback, parameter.type);
      }
      bind({parameter.id, parameter.type}, parameter.passing == Passing::Inout, parameter.passing);
    }
    block(function.body);
    // Swift refuses to differentiate one that only throws.
    bool returns = false;
    walkStatements(function.body, [&](const Statement& each) { returns |= each.is<Return>(); });
    require(alwaysExits(function.body) ? returns : isVoid(function.result), "a body returns");
    frame_ = frame;
    scope_ = outer;
  }

  void probe(const Probe& probe) {
    std::vector<Type> inputs;
    inputs.reserve(probe.inputs.size());
    for (const Expression& input : probe.inputs) inputs.push_back(value(input));
    awaited_ = probe.op == Probe::Operator::Async ? &probe.function : nullptr;
    value(probe.function, functionType(inputs, probe.function.type.result()));
  }

 private:
  struct Declared {
    Type type;
    bool changeable;
    Passing passing;
    const Function* owner;
    bool async = false;
  };
  struct Scope {
    std::map<VariableId, Declared> variables;
    std::set<FunctionId> functions;
  };
  struct Frame {
    const Function* function = nullptr;
    Function::Effect mayThrow = Function::Effect::None;
    unsigned loops = 0;
    bool deferred = false;

    [[nodiscard]] bool mayAwait() const {
      return function != nullptr && function->async && !deferred;
    }
  };

  void bind(const Variable& variable, bool changeable = false, Passing passing = Passing::Value) {
    checkType(context_, variable.type);
    require(!isVoid(variable.type), "a variable holds a value");
    require(scope_.variables
                .emplace(variable.id, Declared{variable.type, changeable, passing, frame_.function})
                .second,
            "a name is declared once");
  }

  const Declared& lookUp(VariableId id) {
    const auto found = scope_.variables.find(id);
    require(found != scope_.variables.end(), "a name is in scope");
    const Declared& binding = found->second;
    require(!binding.async || (binding.owner == frame_.function && frame_.mayAwait()),
            "it is awaited");
    if (binding.owner != frame_.function) {
      require(binding.passing == Passing::Value, "only a plain value is captured");
      // It could be passed to the very function that has captured it.
      for (const Parameter& parameter : frame_.function->parameters) {
        require(!binding.changeable || parameter.passing != Passing::Inout, "exclusive access");
      }
    }
    return binding;
  }

  void block(const Block& statements, const std::optional<Variable>& variable = {}) {
    const Scope outer = scope_;
    if (variable) bind(*variable);
    for (const Statement& each : statements) {
      require(&each == &statements.back() || !alwaysExits(each), "no code is unreachable");
      match(each, [&](const auto& node) { check(node); });
    }
    scope_ = outer;
  }

  void check(const Evaluate& node) { whole(node.value); }

  void check(const Binding& node) {
    const Type& type = whole(node.value);
    std::vector<Type> pattern;
    for (const Variable& variable : node.variables) {
      pattern.push_back(variable.type);
      bind(variable, node.keyword == Binding::Keyword::Var);
    }
    require(!pattern.empty() && type == (pattern.size() == 1 ? pattern[0] : tupleOf(pattern)),
            "a pattern fits");
    if (node.keyword != Binding::Keyword::AsyncLet) return;
    require(frame_.mayAwait() && isScalar(type), "an async let is a number");
    // The value is a closure that another task runs.
    walk(node.value, [&](const Expression& part) {
      const auto* name = part.as<VariableRef>();
      const auto callee = functionNamedBy(part);
      require(!isTry(part) && !part.is(UnaryOp::Copy) &&
                  !(callee && isNested(functionOf(program_, *callee))),
              "it is sendable");
      if (name == nullptr) return;
      const Declared& read = lookUp(name->variable);
      require(hasLiterals(read.type) && !read.changeable && !read.async, "it is sendable");
    });
    scope_.variables.at(node.variables[0].id).async = true;
  }

  static bool hasOperation(const Type& type, UpdateOp op) {
    if (op == UpdateOp::Assign || op == UpdateOp::Swap) return true;
    if (op == UpdateOp::Append) return type.is(TypeKind::Array);
    return isArithmetic(type) ||
           (op == UpdateOp::Add && (type.is(TypeKind::Int) || type.is(TypeKind::Array)));
  }

  void check(const Update& node) {
    const VariableId root = place(node.target);
    if (node.op == UpdateOp::Swap) require(place(node.value) != root, "exclusive access");
    const Type& type = node.target.type;
    require(hasOperation(type, node.op), "the type has the operation");
    value(node.value, node.op == UpdateOp::Append ? type.inner() : type);
    // Swift refuses `x = x`.
    require(node.op != UpdateOp::Assign || !samePlace(node.target, node.value), "a change");
  }

  // Indices are not compared.
  static bool samePlace(const Expression& left, const Expression& right) {
    const Expression* leftOwner = ownerOf(left);
    const Expression* rightOwner = ownerOf(right);
    if (leftOwner == nullptr || rightOwner == nullptr) return left == right;
    const bool sameStep =
        left.node.index() == right.node.index() &&
        match(
            left, [&](const Member& step) { return step.field == right.get<Member>().field; },
            [&](const Element& step) { return step.position == right.get<Element>().position; },
            [&](const Lane& step) { return step.position == right.get<Lane>().position; },
            [&](const Call& step) { return step.function == right.get<Call>().function; },
            [](const auto&) { return true; });
    return sameStep && samePlace(*leftOwner, *rightOwner);
  }

  void check(const Loop& node) {
    const Type& over = value(node.over);
    require(node.form == LoopForm::ForEach ? over == arrayOf(node.variable.type)
                                           : over.is(TypeKind::Int) && node.variable.type == over,
            "a loop has its variable");
    if (node.condition) {
      require(node.form == LoopForm::While, "only a while loop has a condition");
      value(*node.condition, TypeKind::Bool);
    }
    ++frame_.loops;
    block(node.body, node.variable);
    --frame_.loops;
  }

  void condition(const Expression& node, const std::optional<Variable>& unwrapped) {
    require(value(node) == (unwrapped ? optionalOf(unwrapped->type) : TypeKind::Bool),
            "a condition has its type");
  }

  void check(const If& node) {
    condition(node.condition, node.unwrapped);
    block(node.then, node.unwrapped);
    block(node.otherwise);
  }

  void check(const Guard& node) {
    condition(node.condition, node.unwrapped);
    require(alwaysExits(node.otherwise), "a guard exits");
    block(node.otherwise);
    if (node.unwrapped) bind(*node.unwrapped);
  }

  void check(const Switch& node) {
    const Type& subject = value(node.subject);
    std::vector<Type> payloads;  // Void for an arm that has none.
    if (subject.is(TypeKind::Int)) {
      payloads.resize(std::max<std::size_t>(node.arms.size(), 2));
    } else if (subject.is(TypeKind::Optional)) {
      payloads = {subject.inner(), Type()};
    } else {
      const Nominal& nominal = nominalOf(program_, subject.nominal());
      require(nominal.kind == Nominal::Kind::Enum, "the subject has cases");
      for (const Field& field : nominal.fields) payloads.push_back(field.type);
    }
    require(node.arms.size() == payloads.size(), "a switch is exhaustive");
    for (std::size_t i = 0; i < payloads.size(); ++i) {
      const Switch::Arm& arm = node.arms[i];
      require((arm.payload ? arm.payload->type : Type()) == payloads[i], "a case has its payload");
      block(arm.body, arm.payload);
    }
  }

  void check(const Jump& node) const {
    if (node.kind == JumpKind::Throw) {
      require(frame_.mayThrow != Function::Effect::None, "it may throw");
    } else if (node.kind != JumpKind::Trap) {
      require(frame_.loops > 0, "it is in a loop");
    }
  }

  void check(const Return& node) {
    require(!frame_.deferred && !node.value == isVoid(frame_.function->result),
            "it returns its result");
    if (node.value) value(*node.value, frame_.function->result);
  }

  void check(const Catch& node) {
    const Function::Effect outer = std::exchange(frame_.mayThrow, Function::Effect::Throws);
    block(node.body);
    frame_.mayThrow = outer;
    block(node.handler);
  }

  void check(const Defer& node) {
    const Frame outer = std::exchange(frame_, {frame_.function, Function::Effect::None, 0, true});
    block(node.body);
    frame_ = outer;
  }

  void check(const LocalFunction& node) {
    nested(node.function, Role::Local);
    scope_.functions.insert(node.function);
  }

  const Function& nested(FunctionId id, Role role) {
    const Function& code = functionOf(program_, id);
    require(code.role == role && code.generics.empty() && entered_.insert(id).second,
            "a nested function is written once");
    checkSignature(context_, code);
    function(code);
    return code;
  }

  // Checks that it can be assigned to, and gives the variable that it is a part of.
  VariableId place(const Expression& target) {
    value(target);
    bool throughClass = false;
    const Expression* part = &target;
    while (!part->is<VariableRef>()) {
      const Expression* owner = ownerOf(*part);
      if (owner == nullptr) throw Invalid("it is a place");
      if (const auto* member = part->as<Member>()) {
        require(!declarerOf(program_, owner->type, member->field).base,
                "a subclass keeps its fields");
        require(nominalOf(program_, owner->type.nominal()).tangent != Nominal::Tangent::Alias,
                "a field behind a registered derivative is read only");
      } else if (const auto* access = part->as<Call>()) {
        require(!access->viaSuper && setterOf(program_, access->function) != nullptr,
                "it has a setter");
      }
      throughClass |= isClass(program_, owner->type);
      part = owner;
    }
    const VariableId id = part->get<VariableRef>().variable;
    const Declared& root = lookUp(id);
    require(
        (root.changeable || throughClass) && root.owner == frame_.function && isPlain(root.passing),
        "it can change");
    // Only the setter of a class has an `inout` self, and that is a constant to Swift.
    const Function& owner = *root.owner;
    require(throughClass || !isSetter(owner) || !isClass(program_, owner.host), "self is constant");
    return id;
  }

  void value(const Expression& node, const Type& wanted) {
    require(value(node) == wanted, "an expression has the type that is due");
  }

  // Only a whole statement passes anything as `inout`, so the order of operands never matters.
  const Type& whole(const Expression& node) {
    mayMutate_ = isTry(node) ? &*node.get<Unary>().operand : &node;
    return value(node);
  }

  void arguments(const Expression& call, const std::vector<Expression>& given,
                 std::span<const Type> wanted) {
    require(given.size() == wanted.size(), "a call has its arguments");
    const bool mayMutate = mayMutate_ == &call;
    std::set<VariableId> roots;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const Expression& argument = given[i];
      require(argument.type == bare(wanted[i]), "an argument has its type");
      if (wanted[i].is(TypeKind::Inout)) {
        require(mayMutate && roots.insert(place(argument)).second, "exclusive access");
      } else if (!argument.is<Omitted>() || call.is<Apply>()) {
        value(argument);
      }
    }
  }

  const Function& callee(FunctionId id, std::span<const Type> typeArguments) {
    const Function& function = functionOf(program_, id);
    require(function.role != Role::Closure && !isSetter(function) &&
                (function.role != Role::Local || scope_.functions.contains(id)) &&
                (client_ || function.placement != Placement::Client ||
                 program_.settings.layout == Settings::Layout::OneFile) &&
                (!function.implements || !isClass(program_, function.host)) &&
                function.generics.size() == typeArguments.size(),
            "it can be called");
    for (std::size_t i = 0; i < function.generics.size(); ++i) {
      checkType(context_, typeArguments[i]);
      require(context_.satisfies(typeArguments[i], function.generics[i]), "it is satisfied");
    }
    return function;
  }

  Type call(const Expression& whole, bool tried) {
    const auto& node = whole.get<Call>();
    const Function& function = callee(node.function, node.typeArguments);
    require(node.arguments.size() == function.parameters.size(), "a call has its arguments");
    require(tried == (function.effect != Function::Effect::None), "a throwing call is tried");
    require(!function.async || frame_.mayAwait(), "an async call is awaited");
    const auto concrete = [&](const Type& type) {
      return substitute(program_, type, function.generics, node.typeArguments);
    };
    std::vector<Type> wanted;
    for (const Parameter& parameter : function.parameters) {
      const Expression& argument = node.arguments[wanted.size()];
      require(!argument.is<Omitted>() || (parameter.fallback && (isConcrete(parameter.type) ||
                                                                 isFunction(parameter.type))),
              "it has a default");
      require(parameter.passing != Passing::Variadic || argument.is<ArrayLiteral>(), "a list");
      const Type type = concrete(parameter.type);
      checkType(context_, type);
      wanted.push_back(parameter.passing == Passing::Inout ? Type{TypeKind::Inout, {type}} : type);
    }
    arguments(whole, node.arguments, wanted);
    if (concrete(function.host).is(TypeKind::Existential)) {
      const auto isSelf = [&](const Type& part) { return part == function.host; };
      require(hasSelf(function) && !contains(function.result, isSelf) &&
                  std::ranges::count_if(function.parameters,
                                        [&](const Parameter& parameter) {
                                          return contains(parameter.type, isSelf);
                                        }) == 1,
              "an existential is only a receiver");
    }
    if (node.viaSuper) {
      require(frame_.function != nullptr && hasSelf(function) &&
                  frame_.function->implements == node.function &&
                  isClass(program_, frame_.function->host) &&
                  node.arguments[0].is(frame_.function->parameters[0].id),
              "super is self in an override");
    }
    return concrete(function.result);
  }

  void functionValue(const Expression& node) {
    const auto* named = node.as<Reference>();
    const bool closure = named == nullptr;
    const std::vector<Type> typeArguments = closure ? std::vector<Type>{} : named->typeArguments;
    const Function& function = closure ? nested(node.get<Closure>().function, Role::Closure)
                                       : callee(named->function, typeArguments);
    const std::vector<const Expression*> receivers = operandsOf(node);
    const bool bound = function.role == Role::Method;
    require(function.effect == Function::Effect::None && function.async == (&node == awaited_) &&
                isFunction(node.type) &&
                (!isMember(function.role) || function.role == Role::Static || bound) &&
                receivers.empty() != bound && !(closure && function.attribute),
            "it can be a value");
    for (const Parameter& parameter : function.parameters) {
      require(isPlain(parameter.passing) && !(closure && parameter.fallback), "plain");
    }
    const auto concrete = [&](const Type& type) {
      return substitute(program_, type, function.generics, typeArguments);
    };
    if (bound) {
      require(function.parameters[0].passing == Passing::Value, "a bound method does not mutate");
      value(*receivers[0], concrete(function.parameters[0].type));
    }
    const Type declared = concrete(referenceType(
        {program_, closure || isNested(function) ? context_.generics : function.generics},
        function));
    require(declared.parts().size() == node.type.parts().size(), "it has as many parameters");
    for (std::size_t i = 0; i < declared.parts().size(); ++i) {
      const Type& theirs = declared.parts()[i];
      const Type& ours = node.type.parts()[i];
      const bool narrows = !closure && function.generics.empty() &&
                           i + 1 < declared.parts().size() && theirs == optionalOf(ours) &&
                           !ours.is(TypeKind::Optional);
      require(narrows || (bare(theirs) == bare(ours) &&
                          theirs.is(TypeKind::Inout) == ours.is(TypeKind::Inout)),
              "a function has the type of its value");
    }
  }

  Type apply(const Expression& whole) {
    const auto& node = whole.get<Apply>();
    const auto* name = node.callee->as<VariableRef>();
    const Type type = name != nullptr ? lookUp(name->variable).type : value(*node.callee);
    require(isFunction(type) && type == node.callee->type, "it is a function");
    arguments(whole, node.arguments, type.parameters());
    return type.result();
  }

  Type attempt(const Unary& node) {
    const Expression& inner = *node.operand;
    require(inner.is<Call>(), "it is a call");
    require(node.op != UnaryOp::OptionalTry || !inner.type.is(TypeKind::Optional),
            "it is not flattened");
    require(call(inner, true) == inner.type, "a call has its type");
    require(node.op != UnaryOp::Try || frame_.mayThrow == Function::Effect::Throws ||
                frame_.mayThrow == functionOf(program_, inner.get<Call>().function).effect,
            "an error is handled");
    return node.op == UnaryOp::OptionalTry ? optionalOf(inner.type) : inner.type;
  }

  void read(const Expression& node, bool copied) {
    require(node.is<VariableRef>(), "only a variable is copied");
    const Declared& binding = lookUp(node.get<VariableRef>().variable);
    require(binding.type == node.type && binding.passing != Passing::NonEscaping, "it is a value");
    require(copied || !needsCopy(binding.passing), "it is not implicitly copyable");
  }

  bool awaits(const Expression& node) {
    if (const auto* called = node.as<Call>()) return functionOf(program_, called->function).async;
    return node.is<VariableRef>() && lookUp(node.get<VariableRef>().variable).async;
  }

  void checkVisible(const Member& member) const {
    const Type& base = member.base->type;
    const Nominal& declarer =
        declarerOf(program_, base.is(TypeKind::Optional) ? base.inner() : base, member.field);
    if (!declarer.base) return;
    require(frame_.function != nullptr && frame_.function->host.is(declarer.id) &&
                member.base->is(frame_.function->parameters[0].id) &&
                member.access == MemberAccess::Direct &&
                fieldOf(program_, base, member.field).noDerivative,
            "only an override knows a subclass, whose fields have no tangent");
  }

  const Type& value(const Expression& node) {
    checkType(context_, node.type);
    if (node.is<VariableRef>()) {
      read(node, false);
    } else if (node.is(UnaryOp::Copy)) {
      read(*node.get<Unary>().operand, true);
      require(isWellTyped(context_, node), "an operation has its types");
    } else if (node.is<Call>()) {
      require(call(node, false) == node.type, "a call has its type");
    } else if (node.is<Apply>()) {
      require(apply(node) == node.type, "a call has its type");
    } else if (node.is<Reference>() || node.is<Closure>()) {
      functionValue(node);
    } else if (isTry(node)) {
      require(attempt(node.get<Unary>()) == node.type, "a call has its type");
    } else {
      for (const Expression* operand : operandsOf(node)) value(*operand);
      require(isWellTyped(context_, node), "an operation has its types");
      if (const auto* member = node.as<Member>()) checkVisible(*member);
      // Its second operand is a closure, which cannot capture all that a function can use.
      if (node.is(BinaryOp::And) || node.is(BinaryOp::Coalesce)) {
        walk(*node.get<Binary>().right, [&](const Expression& part) {
          require(!awaits(part), "no await");
          require(!part.is(UnaryOp::Try) && !(part.is<Call>() && part.get<Call>().viaSuper),
                  "no try");
          require(!part.is(UnaryOp::Copy), "no borrowed or consumed parameter is captured");
        });
      }
    }
    return node.type;
  }

  const Program& program_;
  Context context_;
  bool client_;
  Scope scope_;
  std::set<FunctionId> entered_;
  Frame frame_;
  const Expression* mayMutate_ = nullptr;
  const Expression* awaited_ = nullptr;  // The one reference that is to an async function.
};

}  // namespace

void checkCode(const Program& program) {
  for (const Function& function : program.functions) {
    const bool bodiless = function.placement == Placement::Requirement && function.body.empty();
    if (isNested(function) || bodiless) continue;
    CodeChecker(program, function.generics, function.placement == Placement::Client)
        .function(function);
  }
  const std::vector<Generic> none;
  if (program.probe) CodeChecker(program, none, true).probe(*program.probe);
}

}  // namespace wrtcheck::program
