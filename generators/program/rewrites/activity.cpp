#include "generators/program/rewrites/activity.h"

#include <algorithm>

namespace wrtcheck::generators::rewrites {
namespace {

// Source: DifferentiableActivityInfo in the Swift compiler.
class ActivityFinder {
 public:
  explicit ActivityFinder(std::deque<Cursor>& places) : places_(places) {
    for (Cursor& each : places) {
      if (each.is<Function>()) functions_.push_back(&each);
    }
  }

  void run() {
    for (Cursor* each : functions_) {
      const auto& code = each->get<Function>();
      if (!code.attribute) continue;
      differentiate(*each, [&](std::size_t i) { return code.parameters[i].wrt; });
    }
    for (Cursor& each : places_) {
      const bool named = each.is<Reference>() || each.is<Closure>();
      if (named && each.get<Expression>().type.is(TypeKind::Differentiable)) convert(each);
    }
    do {
      changed_ = false;
      for (Cursor* each : functions_) {
        if (each->differentiated) visit(*each);
      }
    } while (changed_);
  }

 private:
  void mark(bool& flag, bool value = true) {
    changed_ |= value && !flag;
    flag |= value;
  }

  // With its witnesses and overrides, and the setter of a place that is `written`.
  template <class IsVaried>
  void differentiate(const Cursor& declared, const IsVaried& isVaried, bool written = false) {
    for (Cursor* each : functions_) {
      const auto& code = each->get<Function>();
      const bool follows =
          code.implements == declared.get<Function>().id && (written || !isSetter(code));
      if ((each != &declared && !follows) || code.registration != Function::Registration::None) {
        continue;
      }
      mark(each->differentiated);
      for (Cursor* child : each->children) {
        const auto* parameter = child->as<Parameter>();
        if (parameter == nullptr || !child->context().carries(parameter->type)) continue;
        const bool inout = parameter->passing == Passing::Inout;
        const bool newValue = isSetter(code) && parameter == &code.parameters.back();
        Activity& activity = child->declares[0]->activity;
        mark(activity.varied, inout || newValue || isVaried(child->position));
        mark(activity.useful, inout);
        child->activity = activity;
      }
    }
  }

  // A function that becomes a value.
  void convert(const Cursor& value) {
    const std::size_t bound = value.is<Closure>() ? 0 : value.children.size();
    const Type& type = value.get<Expression>().type;
    differentiate(*value.callee, [&](std::size_t i) {
      return i >= bound && !type.parameters()[i - bound].is(TypeKind::Excluded);
    });
  }

  // Whether derivatives pass between an operand and its parent.
  static bool flows(const Cursor& operand) {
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

  // The variables that it gives a value to.
  static std::vector<Declared*> resultsOf(const Cursor& at) {
    const bool counts = at.is<Loop>() && !at.is(LoopForm::ForEach);
    std::vector<Declared*> results = counts ? std::vector<Declared*>{} : at.declares;
    for (const Cursor* child : at.children) {
      if (child->written && !at.written) results.push_back(child->root());
    }
    return results;
  }

  void visit(Cursor& at) {
    if (at.is<Function>()) {
      for (Cursor* child : at.children) {
        if (child->is<Statement>()) visit(*child);
        if (child->is<Parameter>()) child->activity = child->declares[0]->activity;
      }
      return;
    }
    Activity& own = at.activity;
    const std::vector<Declared*> results = resultsOf(at);
    bool useful = own.useful || at.is<Return>();
    for (const Declared* each : results) useful |= each->activity.useful;
    if (at.is<Statement>()) mark(own.useful, useful);
    for (Cursor* child : at.children) {
      if (child->is<Function>()) continue;
      const bool passes = child->is<Expression>() && flows(*child);
      mark(child->activity.useful, useful && passes);
      visit(*child);
      // What is assigned to is not read.
      const bool replaced = child->slot == Slot::Target && at.is(UpdateOp::Assign);
      mark(own.varied, passes && !replaced && child->activity.varied);
    }
    if (at.variable != nullptr) read(own, *at.variable, own.useful);
    if (at.callee != nullptr) {
      for (Declared* each : at.callee->captures) read(own, *each, useful);
      if (useful) enter(at);
    }
    for (Declared* each : results) mark(each->activity.varied, own.varied);
  }

  void read(Activity& reader, Declared& variable, bool useful) {
    mark(reader.varied, variable.activity.varied);
    mark(variable.activity.useful, useful);
  }

  void enter(const Cursor& at) {
    // A plain function value is differentiated where it is applied.
    if (!at.is<Call>()) return convert(at);
    if (!at.activity.varied) return;
    differentiate(
        *at.callee, [&](std::size_t i) { return at.children[i]->activity.varied; }, at.written);
  }

  std::deque<Cursor>& places_;
  std::vector<Cursor*> functions_;
  bool changed_ = false;
};

}  // namespace

void findActivity(std::deque<Cursor>& places) { ActivityFinder(places).run(); }

}  // namespace wrtcheck::generators::rewrites
