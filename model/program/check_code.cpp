#include <algorithm>
#include <map>
#include <set>
#include <utility>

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
    const std::map<Id, Binding> outer = scope_;
    const Frame frame = std::exchange(frame_, {&function, function.effect});
    for (const Parameter& parameter : function.parameters) {
      if (parameter.fallback) {
        CodeChecker(program_, context_.generics, client_)
            .value(*parameter.fallback, parameter.type);
      }
      bind({parameter.id, parameter.type}, parameter.passing == Passing::Inout, parameter.passing);
    }
    block(function.body);
    require(isVoid(function.result) || alwaysExits(function.body), "a body returns");
    frame_ = frame;
    scope_ = outer;
  }

  void probe(const Probe& probe) {
    Type wanted{TypeKind::Differentiable};
    for (const Expression& input : probe.inputs) wanted.parts.push_back(value(input));
    require(probe.op == Probe::Operator::Builtin || wanted.parts.size() <= 3,
            "the operators take up to three inputs");
    require(probe.op != Probe::Operator::Builtin || program_.settings.builtin, "it is imported");
    require(probe.driver.empty() || probe.driver.size() == probe.inputs.size(), "a whole driver");
    for (std::size_t i = 0; i < probe.driver.size(); ++i) {
      require(context_.satisfies(wanted.parts[i], probe.driver[i]), "an input fits its driver");
    }
    wanted.parts.push_back(probe.function.type.parts.at(probe.inputs.size()));
    require(isScalar(wanted.parts.back()), "a gradient is that of a scalar");
    value(probe.function, wanted);
  }

 private:
  struct Binding {
    Type type;
    bool changeable;
    Passing passing;
    const Function* owner;
  };
  struct Frame {
    const Function* function = nullptr;
    Function::Effect mayThrow = Function::Effect::None;
    unsigned loops = 0;
    bool deferred = false;
  };

  void bind(const Variable& variable, bool changeable = false, Passing passing = Passing::Value) {
    checkType(context_, variable.type);
    require(!isVoid(variable.type), "a variable holds a value");
    require(
        scope_.emplace(variable.id, Binding{variable.type, changeable, passing, frame_.function})
            .second,
        "a name is declared once");
  }

  const Binding& lookUp(Id id) {
    const auto found = scope_.find(id);
    require(found != scope_.end(), "a name is in scope");
    const Binding& binding = found->second;
    if (binding.owner != frame_.function) {
      require(binding.passing == Passing::Value, "only a plain value is captured");
      // It could be passed to the very function that has captured it.
      for (const Parameter& parameter : frame_.function->parameters) {
        require(!binding.changeable || parameter.passing != Passing::Inout, "exclusive access");
      }
    }
    return binding;
  }

  void block(const Block& statements, const std::vector<Variable>& variables = {}) {
    const std::map<Id, Binding> outer = scope_;
    for (const Variable& variable : variables) bind(variable);
    for (const Statement& each : statements) {
      require(&each == &statements.back() || !alwaysExits({each}), "no code is unreachable");
      statement(each);
    }
    scope_ = outer;
  }

  void declaration(const Statement& node) {
    const Type& type = whole(node.expressions.at(0));
    Type pattern;
    for (const Variable& variable : node.variables) {
      pattern.parts.push_back(variable.type);
      bind(variable, node.is(StatementKind::Var));
    }
    require(type == (pattern.parts.size() == 1 ? pattern.parts[0] : pattern), "a pattern fits");
  }

  void update(const Statement& node) {
    const Expression& target = node.expressions.at(0);
    const Id root = place(target);
    if (node.is(StatementKind::Swap)) {
      require(place(node.expressions.at(1)) != root, "exclusive access");
    }
    const bool appends = node.is(StatementKind::Append);
    value(node.expressions.at(1), appends ? target.type.parts.at(0) : target.type);
    require(target.type.is(TypeKind::Array)
                ? node.kind <= StatementKind::AddAssign || node.kind >= StatementKind::Append
                : node.is(StatementKind::Assign) || node.is(StatementKind::Swap) ||
                      (!appends && isArithmetic(target.type)) ||
                      (node.is(StatementKind::AddAssign) && target.type.is(TypeKind::Int)),
            "the type has the operation");
    // Swift refuses `x = x`.
    require(!node.is(StatementKind::Assign) || !samePlace(target, node.expressions[1]), "a change");
  }

  static bool samePlace(const Expression& left, const Expression& right) {
    return left.kind == right.kind && left.id == right.id &&
           (left.operands.empty() ||
            (!right.operands.empty() && samePlace(left.operands[0], right.operands[0])));
  }

  void loop(const Statement& node) {
    const Type& over = value(node.expressions.at(0));
    require(node.is(StatementKind::ForEach)
                ? over == Type{TypeKind::Array, {node.variables.at(0).type}}
                : over.is(TypeKind::Int) && node.variables.at(0).type == over,
            "a loop has its variable");
    if (node.expressions.size() > 1) {
      require(node.is(StatementKind::While), "only a while loop has a condition");
      value(node.expressions[1], {TypeKind::Bool});
    }
    ++frame_.loops;
    block(node.blocks.at(0), node.variables);
    --frame_.loops;
  }

  void branch(const Statement& node) {
    const Type& subject = value(node.expressions.at(0));
    if (node.is(StatementKind::Match)) {
      const Nominal& nominal = nominalOf(program_, subject.id);
      require(nominal.kind == Nominal::Kind::Enum && node.blocks.size() == nominal.fields.size(),
              "a switch is exhaustive");
      for (std::size_t i = 0; i < node.blocks.size(); ++i) {
        require(node.variables.at(i).type == nominal.fields[i].type, "a case has its payload");
        block(node.blocks[i], {node.variables[i]});
      }
      return;
    }
    const bool guards = node.is(StatementKind::Guard) || node.is(StatementKind::GuardLet);
    require(
        subject == (node.is(StatementKind::Switch) ? Type{TypeKind::Int}
                    : node.variables.empty()       ? Type{TypeKind::Bool}
                                             : Type{TypeKind::Optional, {node.variables[0].type}}),
        "a condition has its type");
    require(guards ? alwaysExits(node.blocks.at(0)) : node.blocks.size() > 1, "it has its blocks");
    for (const Block& each : node.blocks) {
      block(each,
            !guards && &each == node.blocks.data() ? node.variables : std::vector<Variable>{});
    }
    if (node.is(StatementKind::GuardLet)) bind(node.variables.at(0));
  }

  void statement(const Statement& node) {
    if (node.kind <= StatementKind::Var) return declaration(node);
    if (node.kind <= StatementKind::Swap) return update(node);
    if (node.is(StatementKind::Evaluate)) return static_cast<void>(whole(node.expressions.at(0)));
    if (node.kind <= StatementKind::Match) return branch(node);
    if (node.kind <= StatementKind::ForEach) return loop(node);
    if (node.kind <= StatementKind::Continue) return require(frame_.loops > 0, "it is in a loop");
    if (node.is(StatementKind::Trap)) return;
    if (node.is(StatementKind::Return)) {
      require(!frame_.deferred && node.expressions.empty() == isVoid(frame_.function->result),
              "it returns its result");
      if (!node.expressions.empty()) value(node.expressions[0], frame_.function->result);
    } else if (node.is(StatementKind::Throw)) {
      require(frame_.mayThrow != Function::Effect::None, "it may throw");
    } else if (node.is(StatementKind::Local)) {
      nested(node.function, Role::Local);
      scope_.emplace(node.function, Binding{{}, false, Passing::Value, frame_.function});
    } else {
      const Frame outer = frame_;
      if (node.is(StatementKind::Defer)) {
        frame_ = {outer.function, Function::Effect::None, 0, true};
      } else {
        frame_.mayThrow = Function::Effect::Throws;
      }
      block(node.blocks.at(0));
      frame_ = outer;
      if (node.is(StatementKind::Catch)) block(node.blocks.at(1));
    }
  }

  const Function& nested(Id id, Role role) {
    const Function& code = functionOf(program_, id);
    require(code.role == role && code.generics.empty() && entered_.insert(id).second,
            "a nested function is written once");
    checkSignature(context_, code);
    function(code);
    return code;
  }

  // Checks that it can be assigned to, and gives the variable that it is a part of.
  Id place(const Expression& target) {
    value(target);
    bool throughClass = false;
    const Expression* part = &target;
    for (; !part->is(ExpressionKind::Variable); part = &part->operands.at(0)) {
      if (part->is(ExpressionKind::Field)) {
        require(nominalOf(program_, part->operands[0].type.id).tangent != Nominal::Tangent::Alias,
                "a field behind a registered derivative is read only");
      } else if (part->is(ExpressionKind::Call)) {
        require(setterOf(program_, part->id) != nullptr, "it has a setter");
      } else {
        require(part->is(ExpressionKind::Element) || part->is(ExpressionKind::Index) ||
                    part->is(ExpressionKind::Unwrap) || part->is(ExpressionKind::Lane),
                "it is a place");
      }
      throughClass |= isClass(program_, part->operands.at(0).type);
    }
    const Binding& root = lookUp(part->id);
    require((root.changeable || throughClass) && root.owner == frame_.function &&
                root.passing <= Passing::Inout,
            "it can change");
    // Only the setter of a class has an `inout` self, and that is a constant to Swift.
    const Function& owner = *root.owner;
    require(throughClass || !isSetter(owner) || !isClass(program_, owner.host), "self is constant");
    return part->id;
  }

  void value(const Expression& node, const Type& wanted) {
    require(value(node) == wanted, "an expression has the type that is due");
  }

  // Only a whole statement passes anything as `inout`, so the order of operands never matters.
  const Type& whole(const Expression& node) {
    const bool tried = node.kind >= ExpressionKind::Try;
    mayMutate_ = tried ? &node.operands.at(0) : &node;
    return value(node);
  }

  void arguments(const Expression& call, std::size_t first, const std::vector<Type>& wanted) {
    require(call.operands.size() == first + wanted.size(), "a call has its arguments");
    const bool mayMutate = mayMutate_ == &call;
    std::set<Id> roots;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const Expression& argument = call.operands[first + i];
      require(argument.type == bare(wanted[i]), "an argument has its type");
      if (wanted[i].is(TypeKind::Inout)) {
        require(mayMutate && roots.insert(place(argument)).second, "exclusive access");
      } else if (!argument.is(ExpressionKind::Omitted) || first > 0) {
        value(argument);
      }
    }
  }

  const Function& callee(const Expression& node) {
    const Function& function = functionOf(program_, node.id);
    require(function.role != Role::Closure && !isSetter(function) &&
                (function.role != Role::Local || scope_.contains(node.id)) &&
                (client_ || function.placement != Placement::Client ||
                 program_.settings.layout == Settings::Layout::OneFile) &&
                (function.implements == 0 || !isClass(program_, function.host)) &&
                function.generics.size() == node.typeArguments.size(),
            "it can be called");
    for (std::size_t i = 0; i < function.generics.size(); ++i) {
      checkType(context_, node.typeArguments[i]);
      require(context_.satisfies(node.typeArguments[i], function.generics[i]), "it is satisfied");
    }
    return function;
  }

  Type call(const Expression& node, bool tried) {
    const Function& function = callee(node);
    require(tried == (function.effect != Function::Effect::None), "a throwing call is tried");
    const auto concrete = [&](const Type& type) {
      return substitute(program_, type, function.generics, node.typeArguments);
    };
    std::vector<Type> wanted;
    for (const Parameter& parameter : function.parameters) {
      const Expression& argument = node.operands.at(wanted.size());
      require(
          !argument.is(ExpressionKind::Omitted) ||
              (parameter.fallback && (isConcrete(parameter.type) || isFunction(parameter.type))),
          "it has a default");
      require(parameter.passing != Passing::Variadic || argument.is(ExpressionKind::Array),
              "a list");
      const Type type = concrete(parameter.type);
      checkType(context_, type);
      wanted.push_back(parameter.passing == Passing::Inout ? Type{TypeKind::Inout, {type}} : type);
    }
    arguments(node, 0, wanted);
    if (concrete(function.host).is(TypeKind::Existential)) {
      const auto isSelf = [&](const Type& part) { return part == function.host; };
      require(hasSelf(function) && !contains(function.result, isSelf) &&
                  std::ranges::count_if(function.parameters,
                                        [&](const Parameter& parameter) {
                                          return contains(parameter.type, isSelf);
                                        }) == 1,
              "an existential is only a receiver");
    }
    if (node.is(ExpressionKind::SuperCall)) {
      require(frame_.function->implements == node.id && isClass(program_, frame_.function->host) &&
                  node.operands.at(0).id == frame_.function->parameters.at(0).id,
              "super is self in an override");
    }
    return concrete(function.result);
  }

  Type functionValue(const Expression& node) {
    const bool closure = node.is(ExpressionKind::Closure);
    const Function& function = closure ? nested(node.id, Role::Closure) : callee(node);
    const bool bound = function.role == Role::Method;
    require(function.effect == Function::Effect::None && isFunction(node.type) &&
                (function.role <= Role::Static || bound) &&
                node.operands.size() == (bound ? 1 : 0) && !(closure && function.attribute),
            "it can be a value");
    for (const Parameter& parameter : function.parameters) {
      require(parameter.passing <= Passing::Inout && !(closure && parameter.fallback), "plain");
    }
    const auto concrete = [&](const Type& type) {
      return substitute(program_, type, function.generics, node.typeArguments);
    };
    if (bound) {
      require(function.parameters[0].passing == Passing::Value, "a bound method does not mutate");
      value(node.operands[0], concrete(function.parameters[0].type));
    }
    const Type declared = concrete(referenceType(
        {program_, closure || isNested(function) ? context_.generics : function.generics},
        function));
    require(declared.parts.size() == node.type.parts.size(), "it has as many parameters");
    for (std::size_t i = 0; i < declared.parts.size(); ++i) {
      const Type& theirs = declared.parts[i];
      const Type& ours = node.type.parts[i];
      const bool narrows = !closure && function.generics.empty() && i + 1 < declared.parts.size() &&
                           theirs == Type{TypeKind::Optional, {ours}};
      require(narrows || (bare(theirs) == bare(ours) &&
                          theirs.is(TypeKind::Inout) == ours.is(TypeKind::Inout)),
              "a function has the type of its value");
    }
    return node.type;
  }

  Type apply(const Expression& node) {
    const Expression& callee = node.operands.at(0);
    const Type type = callee.is(ExpressionKind::Variable) ? lookUp(callee.id).type : value(callee);
    require(isFunction(type) && type == callee.type, "it is a function");
    arguments(node, 1, {type.parts.begin(), type.parts.end() - 1});
    return type.parts.back();
  }

  Type attempt(const Expression& node) {
    const Expression& inner = node.operands.at(0);
    require(inner.is(ExpressionKind::Call) || inner.is(ExpressionKind::SuperCall), "it is a call");
    require(call(inner, true) == inner.type, "a call has its type");
    require(!node.is(ExpressionKind::Try) || frame_.mayThrow == Function::Effect::Throws ||
                frame_.mayThrow == functionOf(program_, inner.id).effect,
            "an error is handled");
    return node.is(ExpressionKind::OptionalTry) ? Type{TypeKind::Optional, {inner.type}}
                                                : inner.type;
  }

  static bool isArithmetic(const Type& type) { return isScalar(type) || type.is(TypeKind::Vector); }

  const Type& value(const Expression& node) {
    checkType(context_, node.type);
    if (node.is(ExpressionKind::Variable)) {
      const Binding& binding = lookUp(node.id);
      require(binding.type == node.type && binding.passing != Passing::NonEscaping,
              "it is a value");
    } else if (node.is(ExpressionKind::Call) || node.is(ExpressionKind::SuperCall)) {
      require(call(node, false) == node.type, "a call has its type");
    } else if (node.is(ExpressionKind::Apply)) {
      require(apply(node) == node.type, "a call has its type");
    } else if (node.is(ExpressionKind::Reference) || node.is(ExpressionKind::Closure)) {
      functionValue(node);
    } else if (node.kind >= ExpressionKind::Try) {
      require(attempt(node) == node.type, "a call has its type");
    } else {
      std::vector<Type> operands;
      for (const Expression& operand : node.operands) operands.push_back(value(operand));
      require(isWellTyped(context_, node, operands), "an operation has its types");
      // Its second operand is a closure, which cannot capture all that a function can use.
      if (node.is(ExpressionKind::And) || node.is(ExpressionKind::Coalesce)) {
        walk(node.operands[1], [](const Expression& part) {
          require(!part.is(ExpressionKind::Try) && !part.is(ExpressionKind::SuperCall), "no try");
        });
      }
    }
    return node.type;
  }

  const Program& program_;
  Context context_;
  bool client_;
  std::map<Id, Binding> scope_;
  std::set<Id> entered_;
  Frame frame_;
  const Expression* mayMutate_ = nullptr;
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
