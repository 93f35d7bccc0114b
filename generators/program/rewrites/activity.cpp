// Source: DifferentiableActivityInfo and collectMinimalIndicesForFunctionCall in the compiler.
#include "generators/program/rewrites/activity.h"

#include <algorithm>
#include <set>

#include "generators/program/rewrites/words.h"

namespace wrtcheck::generators::rewrites {
namespace {

using Flags = std::vector<bool>;

// One way to differentiate a function.
struct Configuration {
  std::size_t function = 0;  // Its place.
  Flags varied{};            // For each parameter.
  Flags changed{};           // For each parameter: it is `inout`, and a result.
  Flags results{};           // For each element of the result.
  Flags captures{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a comparison for a pointer.
  auto operator<=>(const Configuration&) const = default;
};

std::size_t countElements(const Type& type) {
  return type.is(TypeKind::Tuple) ? type.parts().size() : 1;
}

// Whether derivatives pass between an operand and its parent.
bool flows(const Cursor& operand) {
  const Cursor& parent = *operand.parent;
  if (parent.is(UnaryOp::WithoutDerivative) || parent.is(UnaryOp::Count)) return false;
  if (const auto* member = parent.as<Member>()) {
    const Type& base = member->base->type;
    const Type& owner = base.is(TypeKind::Optional) ? base.inner() : base;
    return !fieldOf(*parent.program, owner, member->field).noDerivative;
  }
  // A payload comes from the value that is tested.
  return operand.slot != Slot::Condition || (!parent.declares.empty() && !parent.is<Loop>());
}

// Visits the variables that a place gives a value to.
template <class Visit>
void forEachOutput(const Cursor& at, const Visit& visit) {
  if (!at.is<Loop>() || at.is(LoopForm::ForEach)) std::ranges::for_each(at.declares, visit);
  for (const Cursor* child : at.children) {
    if (child->written && !at.written) visit(child->root());
  }
}

// Whether anything needs that element of a value.
bool isElementUseful(const Cursor& value, std::size_t element) {
  const Cursor& user = *value.parent;
  if (!value.activity.useful) return false;
  if (!value.get<Expression>().type.is(TypeKind::Tuple)) return true;
  if (const auto* part = user.as<Element>()) return part->position == element;
  if (user.is(UnaryOp::Try) || user.is(UnaryOp::ForcedTry)) return isElementUseful(user, element);
  // A tuple that has a name is put together, and is then needed as a whole.
  return !user.is<Binding>() || user.declares.size() == 1 ||
         user.declares[element]->activity.useful;
}

// A tuple that is written out and at once taken apart is never made. Any other varies as a whole.
const Cursor& elementOf(const Cursor& tuple, std::size_t position) {
  return tuple.is<TupleLiteral>() ? *tuple.children[position] : tuple;
}

// The compiler also goes forwards from a useful address: to a copy of it, and to the other operands
// of a call that takes it.
bool isUsefulAddress(const Cursor* value) {
  const Declared* variable = value->variable;
  return variable != nullptr && variable->activity.useful &&
         isAddressOnly(*value, variable->variable.type);
}

// Any call that is given an instance or an address might write to it. If that is useful, so are all
// the call's arguments.
bool mayWriteToUseful(const Cursor& call) {
  const auto isUsefulMemory = [&](const Declared* each) {
    if (each == nullptr || !each->activity.useful) return false;
    const Type& type = each->variable.type;
    return type.is(TypeKind::Variable) ||
           (each->place->is<Parameter>() && isClass(*call.program, type));
  };
  if (!call.is<Call>() && !call.is<Apply>()) return false;
  return std::ranges::any_of(call.children, isUsefulMemory, &Cursor::variable) ||
         (call.callee != nullptr && std::ranges::any_of(call.callee->captures, isUsefulMemory));
}

// Works in the `activity` of places and variables, and keeps each outcome in `activities`.
class ActivityFinder {
 public:
  explicit ActivityFinder(std::deque<Cursor>& places) : places_(places) {}

  void run() {
    for (Cursor& each : places_) {
      if (each.is<Function>()) functions_.push_back(&each);
    }
    for (Cursor& each : places_) {
      if (const auto* code = each.as<Function>(); code != nullptr && code->attribute) {
        enqueue(declaredConfiguration(each, false));
        if (code->secondAttribute) enqueue(declaredConfiguration(each, true));
      }
      const bool named = each.is<Reference>() || each.is<Closure>();
      if (named && each.get<Expression>().type.is(TypeKind::Differentiable)) convert(each);
    }
    while (!waiting_.empty()) {
      const Configuration next = std::move(waiting_.back());
      waiting_.pop_back();
      analyse(next);
    }
    for (Cursor& each : places_) each.activity = unionOf(each.activities);
    for (Cursor& each : places_) {
      for (Declared* variable : each.declares) variable->activity = unionOf(variable->activities);
    }
  }

 private:
  static Activity unionOf(const std::vector<Activity>& all) {
    return {std::ranges::any_of(all, &Activity::varied),
            std::ranges::any_of(all, &Activity::useful)};
  }

  // What an attribute or a registered derivative says.
  static Configuration declaredConfiguration(const Cursor& function, bool second) {
    const auto& code = function.get<Function>();
    Configuration made{function.index};
    for (const Parameter& each : code.parameters) {
      if (second && each.wrt) made.varied.assign(made.varied.size(), false);
      made.varied.push_back(each.wrt);
      made.changed.push_back(each.wrt && each.passing == Passing::Inout);
    }
    made.results.assign(countElements(code.result), true);
    made.captures.assign(function.captures.size(), false);
    return made;
  }

  // For its witnesses and overrides too.
  void enqueue(Configuration configuration) {
    const FunctionId declared = places_[configuration.function].get<Function>().id;
    for (const Cursor* each : functions_) {
      const auto& code = each->get<Function>();
      if (code.id != declared && (code.implements != declared || isSetter(code))) continue;
      const bool registered = code.registration != Function::Registration::None &&
                              covers(declaredConfiguration(*each, false), configuration);
      configuration.function = each->index;
      if (!registered && seen_.insert(configuration).second) waiting_.push_back(configuration);
    }
  }

  static bool covers(const Configuration& declared, const Configuration& wanted) {
    return std::ranges::equal(declared.varied, wanted.varied, std::greater_equal<>()) &&
           std::ranges::count(wanted.captures, true) == 0;
  }

  // The compiler takes the least declared derivative that will do, or else makes one.
  void request(Cursor& user, const Configuration& wanted) {
    const Cursor& callee = places_[wanted.function];
    const auto& code = callee.get<Function>();
    user.differentiated = true;
    if (code.attribute || code.registration != Function::Registration::None) {
      for (const bool second : {code.secondAttribute, false}) {
        const Configuration declared = declaredConfiguration(callee, second);
        if (!covers(declared, wanted)) continue;
        user.hasConstantArgument |= declared.varied != wanted.varied;
        return enqueue(declared);
      }
    }
    enqueue(wanted);
  }

  static Flags variedCaptures(const Cursor& function) {
    Flags flags;
    for (const Declared* each : function.captures) flags.push_back(each->activity.varied);
    return flags;
  }

  // A function that becomes a value.
  void convert(Cursor& value) {
    Configuration wanted{value.callee->index};
    if (value.is<Reference>() && !value.children.empty()) {
      wanted.varied = {value.children[0]->activity.varied};
      wanted.changed = {false};
    }
    const Type& type = value.get<Expression>().type;
    for (const Type& parameter : type.parameters()) {
      wanted.varied.push_back(!parameter.is(TypeKind::Excluded));
      wanted.changed.push_back(parameter.is(TypeKind::Inout));
    }
    wanted.results.assign(countElements(value.callee->get<Function>().result), true);
    wanted.captures = variedCaptures(*value.callee);
    request(value, wanted);
  }

  void noteCall(Cursor& call) {
    const Context context = call.context();
    const Type& type = call.get<Expression>().type;
    Configuration wanted;
    bool unused = false;
    for (std::size_t i = 0; i < countElements(type); ++i) {
      wanted.results.push_back(isElementUseful(call, i));
      unused |=
          !wanted.results[i] && context.carries(type.is(TypeKind::Tuple) ? type.parts()[i] : type);
    }
    for (const Cursor* each : call.children) {
      const bool carries = context.carries(each->get<Expression>().type);
      const bool inout = each->written && !call.written && carries;
      wanted.varied.push_back(each->activity.varied && carries);
      wanted.changed.push_back(inout && each->root()->activity.useful);
      unused |= inout && !wanted.changed.back();
    }
    if (!call.activity.useful && std::ranges::count(wanted.changed, true) == 0) return;
    call.hasUnusedResult |= unused;
    if (const auto* applied = call.as<Apply>()) {
      call.differentiated = true;
      for (std::size_t i = 1; i < wanted.varied.size(); ++i) {
        call.hasConstantArgument |=
            !wanted.varied[i] && !applied->callee->type.parameters()[i - 1].is(TypeKind::Excluded);
      }
      return;
    }
    const auto& callee = call.callee->get<Function>();
    wanted.function = call.callee->index;
    wanted.captures = variedCaptures(*call.callee);
    // A generic callee has one result where the caller sees a tuple.
    wanted.results.resize(countElements(callee.result), true);
    request(call, wanted);
    if (call.written) noteSetter(callee, wanted.varied);
  }

  void noteSetter(const Function& getter, Flags varied) {
    for (const Cursor* each : functions_) {
      const auto& code = each->get<Function>();
      if (code.implements != getter.id || !isSetter(code)) continue;
      varied.push_back(true);
      Flags changed(varied.size());
      changed[0] = true;
      enqueue({each->index, varied, changed});
    }
  }

  void analyse(const Configuration& configuration) {
    Cursor& function = places_[configuration.function];
    std::vector<Cursor*> own;
    for (std::size_t i = function.index + 1; i < function.end; ++i) {
      if (places_[i].function == &function && !places_[i].is<Function>())
        own.push_back(&places_[i]);
    }
    for (Cursor* each : own) {
      each->activity = {};
      for (Declared* variable : each->declares) variable->activity = {};
      if (!each->is<Parameter>()) continue;
      each->declares[0]->activity = {configuration.varied[each->position],
                                     configuration.changed[each->position]};
    }
    for (std::size_t i = 0; i < function.captures.size(); ++i) {
      function.captures[i]->activity = {configuration.captures[i]};
    }
    results_ = configuration.results;
    do {
      changed_ = false;
      for (Cursor* each : function.children) {
        if (each->is<Statement>()) propagate(*each);
      }
    } while (changed_);
    function.differentiated = true;
    for (Cursor* each : own) {
      if (each->is<Parameter>()) each->activity = each->declares[0]->activity;
      each->activities.push_back(each->activity);
      for (Declared* variable : each->declares) variable->activities.push_back(variable->activity);
      if (each->is<Call>() || each->is<Apply>()) {
        if (each->activity.varied) noteCall(*each);
      } else if (each->callee != nullptr && each->activity.useful &&
                 each->get<Expression>().type.is(TypeKind::Function)) {
        convert(*each);
      }
    }
  }

  void mark(bool& flag, bool value) {
    changed_ |= value && !flag;
    flag |= value;
  }

  void read(Activity& reader, Declared& variable, bool useful) {
    mark(reader.varied, variable.activity.varied);
    mark(variable.activity.useful, useful);
  }

  void propagate(Cursor& at) {
    Activity& own = at.activity;
    bool useful = own.useful || (at.is<Return>() && std::ranges::count(results_, true) > 0);
    forEachOutput(at, [&](const Declared* each) { useful |= each->activity.useful; });
    if (at.is<Statement>()) mark(own.useful, useful);
    if ((at.is<Call>() || at.is<Apply>() || at.is<Binding>()) &&
        std::ranges::any_of(at.children, isUsefulAddress)) {
      useful = true;
      for (Declared* copy : at.declares) mark(copy->activity.useful, true);
    }
    useful |= mayWriteToUseful(at);
    const bool listsResults = at.is<TupleLiteral>() && at.parent->is<Return>();
    for (Cursor* child : at.children) {
      if (child->is<Function>()) continue;
      const bool passes = child->is<Expression>() && flows(*child);
      const bool wanted = listsResults
                              ? results_[child->position]
                              : !at.is<TupleLiteral>() || isElementUseful(at, child->position);
      mark(child->activity.useful, useful && passes && wanted);
      propagate(*child);
      // What is assigned to is not read.
      const bool replaced = child->slot == Slot::Target && at.is(UpdateOp::Assign);
      const Cursor& source =
          at.is<Element>() ? elementOf(*child, at.get<Element>().position) : *child;
      mark(own.varied, passes && !replaced && source.activity.varied);
    }
    if (at.variable != nullptr) read(own, *at.variable, useful);
    if (at.callee != nullptr) {
      for (Declared* each : at.callee->captures) read(own, *each, useful);
    }
    const bool destructures = at.is<Binding>() && at.declares.size() > 1;
    std::size_t position = 0;
    forEachOutput(at, [&](Declared* each) {
      const bool isElement = destructures && position < at.declares.size();
      mark(each->activity.varied,
           isElement ? elementOf(*at.children[0], position++).activity.varied : own.varied);
    });
  }

  std::deque<Cursor>& places_;
  std::vector<const Cursor*> functions_;
  std::set<Configuration> seen_;
  std::vector<Configuration> waiting_;
  Flags results_;
  bool changed_ = false;
};

}  // namespace

void findActivity(std::deque<Cursor>& places) { ActivityFinder(places).run(); }

}  // namespace wrtcheck::generators::rewrites
