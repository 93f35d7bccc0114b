#include "harness/package/lift/lift.h"

#include <algorithm>
#include <set>

#include "harness/package/lift/lifter.h"
#include "model/program/validity.h"
#include "model/program/walk.h"
#include "oracles/reference/evaluator/evaluator.h"

namespace wrtcheck::lift {
namespace {

constexpr std::uint32_t attemptsOfEachKind = 60;
constexpr std::size_t mostPrograms = 6;

struct Root {
  const Routine* getter;
  const Routine* routine;  // The same, or its setter.
};

std::vector<Root> rootsOf(const source::Package& package, const Request& request) {
  const Routine* found = nullptr;
  for (const auto& [name, each] : package.routines) {
    const bool named = name == request.name || each.attributes.derivativeOf == request.name;
    // An attribute may stand before the first line of a property.
    if (named && each.file == request.file && each.lastLine >= request.line &&
        (found == nullptr || each.lastLine < found->lastLine))
      found = &each;
  }
  if (found == nullptr)
    throw CannotLift("'" + request.name + "', which was not found in " + request.file);
  const source::Attributes& attributes = found->attributes;
  if (attributes.derivativeOf.empty()) {
    if (!found->setter) return {{found, found}};
    return {{found, found}, {found, found->setter.get()}};
  }
  for (auto [each, last] = package.routines.equal_range(attributes.derivativeOf); each != last;
       ++each) {
    const Routine* original = attributes.ofSetter ? each->second.setter.get() : &each->second;
    if (original != nullptr && original->owner == found->owner &&
        original->inputs.size() == found->inputs.size())
      return {{&each->second, original}};
  }
  throw CannotLift("'" + attributes.derivativeOf + "', which is not in the sources");
}

// Whether the probe runs this part: it does if a trap in its place stops the evaluator.
template <class Part>
bool reaches(const Program& program, Part& part, Part trap) {
  std::swap(part, trap);
  bool reached = false;
  try {
    static_cast<void>(reference::evaluate(program));
  } catch (const reference::Discarded&) {
    reached = true;
  }
  std::swap(part, trap);
  return reached;
}

// The blocks and conditional operands that are run, and the partials that are not zero, as numbers.
// They mean the same in all attempts at one root.
using Path = std::set<std::size_t>;

Path pathOf(Program& program, const reference::Evaluation& answer, std::size_t first) {
  std::vector<Block*> blocks;
  std::vector<Expression*> operands;
  for (Function& function : program.functions)
    walkBlocks(function.body, [&](Block& block) { blocks.push_back(&block); });
  walkProgram(program, [&](Expression& node) {
    if (node.is(BinaryOp::Coalesce)) operands.push_back(&*node.get<Binary>().right);
    if (auto* choice = node.as<Ternary>(); choice != nullptr && !node.type.is(TypeKind::Bool)) {
      operands.insert(operands.end(), {&*choice->whenTrue, &*choice->whenFalse});
    }
  });
  Path path;
  const auto note = [&](bool holds) {
    if (holds) path.insert(first);
    ++first;
  };
  for (Block* block : blocks) note(reaches(program, *block, Block{Jump{JumpKind::Trap}}));
  for (Expression* operand : operands) {
    const Type type = operand->type;
    note(reaches(program, *operand, unaryOf(UnaryOp::Unwrap, type, {optionalOf(type), Nil{}})));
  }
  for (const double partial : answer.partials) note(partial != 0);
  return path;
}

struct Candidate {
  Program program;
  Path path;
};

// Each adds the most to what those before it cover. Two are on the widest path, since a wrong
// gradient can be right at one point by chance.
std::vector<Program> chooseAmong(std::vector<Candidate> candidates) {
  std::vector<Program> chosen;
  std::vector<Path> paths;
  Path covered;
  while (!candidates.empty() && chosen.size() < mostPrograms) {
    const auto best = std::ranges::max_element(candidates, {}, [&](const Candidate& each) {
      const auto fresh = std::ranges::count_if(
          each.path, [&](std::size_t part) { return !covered.contains(part); });
      return std::tuple(fresh, std::ranges::count(paths, each.path) == 0, each.path.size());
    });
    const bool repeats = std::ranges::count(paths, best->path) > 0;
    covered.insert(best->path.begin(), best->path.end());
    paths.push_back(best->path);
    chosen.push_back(std::move(best->program));
    candidates.erase(best);
    if (repeats) break;
  }
  return chosen;
}

}  // namespace

std::vector<Program> lift(const Request& request) {
  const source::Package package = source::readPackage(request.sources, request.conditions);
  std::vector<Candidate> candidates;
  std::string cause;
  std::size_t first = 0;
  for (const Root& root : rootsOf(package, request)) {
    const std::size_t before = candidates.size();
    for (std::uint32_t seed = 0; seed < 2 * attemptsOfEachKind; ++seed) {
      const bool linear = seed >= attemptsOfEachKind;
      if (linear && candidates.size() - before >= attemptsOfEachKind / 2) break;
      try {
        Program program = Lifter(package, {seed, linear}).program(*root.getter, *root.routine);
        program.settings = request.settings;
        static_cast<void>(validate(program));
        Path path = pathOf(program, reference::evaluate(program), first);
        candidates.push_back({std::move(program), std::move(path)});
      } catch (const CannotLift& error) {
        cause = error.what();
        break;  // Other numbers would not help.
      } catch (const Invalid& rule) {
        cause = std::string("code that breaks a rule of the program tree: ") + rule.what();
      } catch (const reference::Discarded& reason) {
        cause = std::string("code that has no exact answer at any input that was tried: ") +
                reason.what();
      }
    }
    first += std::size_t{1} << 20U;
  }
  if (candidates.empty()) throw CannotLift(cause);
  return chooseAmong(std::move(candidates));
}

}  // namespace wrtcheck::lift
