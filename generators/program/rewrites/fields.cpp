// Rewrites of stored properties, and of how they are read.
#include <algorithm>
#include <numeric>

#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {
namespace {

template <class Item>
void reorder(std::vector<Item>& items, const std::vector<std::size_t>& order) {
  const std::vector<Item> before = items;
  for (std::size_t i = 0; i < order.size(); ++i) items[i] = before[order[i]];
}

bool callsAnything(const Expression& whole) {
  bool found = false;
  walk(whole, [&](const Expression& part) {
    found |= functionNamedBy(part).has_value() || part.is<Apply>() || isFunction(part.type);
  });
  return found;
}

void moveNoDerivativeFieldsLast(Editor& editor, const Cursor& at) {
  Program& program = editor.program;
  Nominal& nominal = nominalIn(program, at.get<Expression>().type.nominal());
  std::vector<std::size_t> order(nominal.fields.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return !nominal.fields[i].noDerivative; });
  reorder(nominal.fields, order);
  const bool hasClass =
      std::ranges::any_of(program.nominals, [](const Nominal& each) { return isClass(each); });
  walkProgram(program, [&](Expression& each) {
    auto* made = each.as<Construct>();
    if (made == nullptr || !each.type.is(nominal.id)) return;
    require(!hasClass || !callsAnything(each), "no argument changes what another reads");
    reorder(made->arguments, order);
  });
}

void observeField(Editor& /*editor*/, const Cursor& at) {
  at.get<Field>().storage = Field::Storage::Observed;
}

// func read<T>(_ x: C<T>) -> T { x.p }
void readThroughGeneric(Editor& editor, const Cursor& at) {
  const Member member = at.get<Member>();
  const Type& owner = member.base->type;
  const Generic generic{editor.fresh<GenericId>()};
  const Parameter base{editor.fresh<VariableId>(), owner.withParts({variableType(generic.id)}),
                       Passing::Value, true};
  const Type result = fieldType(editor.program, base.type, member.field);
  const Function reader{.id = editor.fresh<FunctionId>(),
                        .generics = {generic},
                        .parameters = {base},
                        .result = result,
                        .attribute = at.isInlinable(),
                        .placement = at.isInClient() ? Placement::Client : Placement::Default,
                        .body = {Return{Expression{result, Member{refTo(base), member.field}}}}};
  auto& node = at.get<Expression>();
  node = {node.type, Call{reader.id, {*member.base}, {owner.inner()}}};
  editor.add(reader);
}

void addFieldFacts(const Cursor& at, Facts& facts) {
  if (const auto* made = at.as<Construct>()) {
    const std::vector<Field>& fields = nominalOf(*at.program, made->nominal).fields;
    if (!std::ranges::is_sorted(fields, {}, &Field::noDerivative)) {
      facts.insert("no-derivative-field-first");
    }
  }
  const auto* member = at.as<Member>();
  if (member == nullptr) return;
  const Type& base = member->base->type;
  const Type& owner = base.is(TypeKind::Optional) ? base.inner() : base;
  if (isConcrete(fieldOf(*at.program, owner, member->field).type)) return;
  facts.insert("field:generic");
  // The field's type then reads the same here as where it is declared.
  if (!at.generics->empty() && owner.inner().is(at.generics->front().id)) {
    facts.insert("field:of-first-generic");
  }
}

}  // namespace

Topic fieldsTopic() {
  return {{
              {"no-derivative-fields-last",
               "Declare the '@noDerivative' properties last",
               {"construct", "no-derivative-field-first"},
               moveNoDerivativeFieldsLast},
              {"observe-field",
               "Give the property an empty 'didSet'",
               {"field", "!no-derivative", "!wrapped"},
               observeField},
              {"read-through-generic",
               "Read the property in a function that is generic as its type is",
               {"member", "field:generic", "!written"},
               readThroughGeneric},
          },
          addFieldFacts};
}

}  // namespace wrtcheck::generators::rewrites
