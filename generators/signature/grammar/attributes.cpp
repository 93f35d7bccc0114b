#include "generators/signature/grammar/attributes.h"

#include <algorithm>

#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

const Odds& oddsOfListing(const AttributePolicy& policy, std::optional<Standing> standing) {
  if (!standing) return policy.listAbsentSelf;
  if (standing == Standing::Conforming) return policy.listConforming;
  return standing == Standing::Plain ? policy.listPlain : policy.listTuple;
}

void addMistake(Context& context, const Draft& draft, std::vector<WrtEntry>& wrt) {
  const std::vector<Parameter>& parameters = draft.signature.parameters;
  const auto relabelled = std::find_if(parameters.begin(), parameters.end(), [](const auto& each) {
    return !each.label.empty() && each.label != each.name;
  });
  const WrtMistake mistake = context.pick(context.policy.attributes.mistakes, [&](WrtMistake each) {
    if (each == WrtMistake::SelfLast) return draft.self.has_value();
    if (each == WrtMistake::Label) return relabelled != parameters.end();
    return each != WrtMistake::Reversed || wrt.size() > 1;
  });
  // Anywhere in the list, since the order of the entries decides which error comes first.
  const auto insert = [&](const WrtEntry& entry) {
    wrt.insert(wrt.begin() + static_cast<std::ptrdiff_t>(context.below(wrt.size() + 1)), entry);
  };
  switch (mistake) {
    case WrtMistake::None:
      break;
    case WrtMistake::SelfLast:
      wrt.emplace_back(WrtSelf{});
      break;
    case WrtMistake::UnknownName:
      insert(WrtName{"missing"});
      break;
    case WrtMistake::Label:
      insert(WrtName{relabelled->label});
      break;
    case WrtMistake::IndexPastEnd:
      insert(WrtIndex{static_cast<std::uint32_t>(parameters.size())});
      break;
    case WrtMistake::Reversed:
      std::reverse(wrt.begin(), wrt.end());
      break;
    case WrtMistake::Repeated:
      insert(WrtEntry(wrt[context.below(wrt.size())]));
      break;
  }
}

std::vector<Requirement> drawWhere(Context& context, const Scope& scope) {
  std::vector<Type> unpinned;
  for (const TypeVariable& each : scope.variables) {
    if (!each.pinned) unpinned.push_back(each.type);
  }
  const WhereExtra extra =
      context.pick(context.policy.attributes.whereExtras, [&](WhereExtra each) {
        if (each == WhereExtra::Forgotten) return !scope.assumed.empty();
        if (each == WhereExtra::Concrete) return !scope.isGeneric;
        return each == WhereExtra::None || each == WhereExtra::UndeclaredSubject ||
               !unpinned.empty();
      });
  std::vector<Requirement> where = scope.assumed;
  if (extra == WhereExtra::Forgotten) where.pop_back();
  if (extra == WhereExtra::Concrete) {
    where.push_back(conformance(Library::Float, Library::Differentiable));
  }
  const Type missing = ast::UnknownType{"Missing"};
  if (extra == WhereExtra::UndeclaredSubject)
    where.push_back(conformance(missing, Library::Differentiable));
  if (extra == WhereExtra::UndeclaredBound) where.push_back(conformance(unpinned.front(), missing));
  if (extra == WhereExtra::Harmless || extra == WhereExtra::Layout) {
    where.push_back(
        conformance(unpinned[context.below(unpinned.size())],
                    extra == WhereExtra::Layout ? Library::AnyObject : Library::Equatable));
  }
  return where;
}

DifferentiableAttribute drawAttribute(Context& context, const Scope& scope, const Draft& draft) {
  const AttributePolicy& policy = context.policy.attributes;
  DifferentiableAttribute attribute{.fault = context.pick(policy.faults)};
  if (attribute.fault) return attribute;
  attribute.kind = drawKind(context);
  if (context.chance(policy.explicitWrt)) {
    attribute.wrt = drawWrt(context, draft, drawSelection(context, draft));
  }
  attribute.where = drawWhere(context, scope);
  return attribute;
}

}  // namespace

WrtSelection drawSelection(Context& context, const Draft& draft) {
  const AttributePolicy& policy = context.policy.attributes;
  std::vector<Odds> odds{oddsOfListing(policy, draft.self)};
  for (const Standing standing : draft.standings) odds.push_back(oddsOfListing(policy, standing));

  // Choosing the first entry outright keeps the list from being empty. Earlier ones weigh more, as
  // more lists start with them.
  std::vector<Weight> starts;
  for (std::size_t i = 0; i < odds.size(); ++i) {
    const Weight weight = context.allows(odds[i].feature) ? odds[i].weight : 0;
    starts.push_back(weight * static_cast<Weight>(odds.size() - i));
  }
  // With nothing worth listing, the last input will have to do.
  if (*std::max_element(starts.begin(), starts.end()) == 0) starts.back() = 1;
  const std::size_t first = context.weighted(starts);
  WrtSelection selection{.self = first == 0};
  for (std::size_t i = std::max<std::size_t>(first, 1); i < odds.size(); ++i) {
    if (i == first || context.chance(odds[i])) {
      selection.parameters.push_back(static_cast<std::uint32_t>(i - 1));
    }
  }
  return selection;
}

std::vector<WrtEntry> drawWrt(Context& context, const Draft& draft, const WrtSelection& selection) {
  std::vector<WrtEntry> wrt;
  if (selection.self) wrt.emplace_back(WrtSelf{});
  for (const std::uint32_t position : selection.parameters) {
    const std::string& name = draft.signature.parameters.at(position).name;
    if (name.empty() || context.chance(context.policy.attributes.byIndex)) {
      wrt.emplace_back(WrtIndex{position});
    } else {
      wrt.emplace_back(WrtName{name});
    }
  }
  addMistake(context, draft, wrt);
  return wrt;
}

Differentiability drawKind(Context& context) {
  return context.pick(context.policy.attributes.kinds);
}

std::vector<Attribute> drawAttributes(Context& context, const Scope& scope, const Draft& draft) {
  std::vector<Attribute> attributes;
  for (unsigned count = context.pick(context.policy.attributes.counts); count > 0; --count) {
    attributes.emplace_back(drawAttribute(context, scope, draft));
  }
  return attributes;
}

}  // namespace wrtcheck::generators
