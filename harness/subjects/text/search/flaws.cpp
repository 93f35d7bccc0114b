#include "harness/subjects/text/search/flaws.h"

#include <algorithm>

namespace wrtcheck::reduction {
namespace {

bool returns(const Outline& outline, const Block& block, bool mayBeImplicit);

bool eachBranchReturns(const Outline& outline, const Unit& unit, bool mayBeImplicit) {
  return !unit.blocks.empty() && std::ranges::all_of(unit.blocks, [&](std::size_t index) {
    const Block& branch = outline.blocks()[index];
    if (!outline.is(unit.keyword, "switch")) return returns(outline, branch, mayBeImplicit);
    return !branch.units.empty() && std::ranges::all_of(branch.units, [&](std::size_t clause) {
      const Unit& own = outline.units()[clause];
      return !own.blocks.empty() &&
             returns(outline, outline.blocks()[own.blocks.back()], mayBeImplicit);
    });
  });
}

// Whether control cannot run off its end.
bool returns(const Outline& outline, const Block& block, bool mayBeImplicit) {
  if (block.units.empty()) return false;
  const Unit& last = outline.units()[block.units.back()];
  mayBeImplicit &= block.units.size() == 1;
  if (outline.isAny(last.keyword,
                    {"return", "throw", "fatalError", "preconditionFailure", "fallthrough"}))
    return true;
  if (outline.is(last.keyword, "if")) {
    const bool endsInElse = !last.blocks.empty() &&
                            outline.is(outline.blocks()[last.blocks.back()].span.begin - 2, "else");
    return endsInElse && eachBranchReturns(outline, last, mayBeImplicit);
  }
  if (outline.isAny(last.keyword, {"switch", "do", "#if"}))
    return eachBranchReturns(outline, last, mayBeImplicit);
  if (outline.is(last.keyword, "while")) return outline.is(last.keyword + 1, "true");
  return mayBeImplicit && !outline.isAny(last.keyword, {"let", "var", "func", "for", "guard",
                                                        "repeat", "defer", "struct", "typealias"});
}

bool lacksReturn(const Outline& outline, const Unit& unit) {
  const Span result = outline.resultOf(unit);
  const bool hasValue = result.size() > 0 && !outline.isAny(result.begin, {"Void", "Never"}) &&
                        !(result.size() == 2 && outline.is(result.begin, "("));
  if (!hasValue || unit.blocks.empty() || unit.code < unit.body ||
      !outline.isAny(unit.keyword, {"func", "var", "subscript"}))
    return false;
  const Block& body = outline.blocks()[unit.blocks.back()];
  bool hasAccessors = false;
  for (const std::size_t index : body.units) {
    const Unit& accessor = outline.units()[index];
    hasAccessors |= outline.isAny(accessor.keyword, {"get", "set", "willSet", "didSet", "_read"});
    if (outline.is(accessor.keyword, "get") && !accessor.blocks.empty())
      return !returns(outline, outline.blocks()[accessor.blocks.back()], true);
  }
  return !hasAccessors && !returns(outline, body, true);
}

bool lacksValue(const Outline& outline, const Unit& unit) {
  return outline.blocks()[unit.block].kind == Block::Kind::Code &&
         outline.isAny(unit.keyword, {"let", "var"}) && unit.code == unit.span.end &&
         unit.blocks.empty();
}

}  // namespace

std::size_t countLateFlaws(const Outline& outline) {
  auto flaws =
      static_cast<std::size_t>(std::ranges::count_if(outline.units(), [&](const Unit& unit) {
        return lacksReturn(outline, unit) || lacksValue(outline, unit);
      }));
  for (std::size_t at = 0; at < outline.all().end; ++at) {
    if (outline.is(at, "@") && outline.is(at + 1, "differentiable") &&
        !(outline.is(at + 2, "(") && outline.isAny(at + 3, {"reverse", "_linear", "_forward"})))
      ++flaws;
  }
  return flaws;
}

}  // namespace wrtcheck::reduction
