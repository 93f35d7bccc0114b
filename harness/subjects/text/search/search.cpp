#include "harness/subjects/text/search/search.h"

#include <algorithm>
#include <memory>
#include <set>

#include "harness/subjects/text/search/dependencies.h"
#include "harness/subjects/text/search/flaws.h"
#include "harness/subjects/text/search/layout.h"
#include "harness/subjects/text/search/passes.h"
#include "harness/subjects/text/search/typed.h"
#include "oracles/swift/text.h"

namespace wrtcheck::reduction {
namespace {

// Smaller blocks lose their units one by one.
constexpr std::size_t fewestUnitsToPrune = 7;
// Each costs a bisection. A failure that takes more units than that is left to the passes.
constexpr std::size_t mostUnitsToFind = 8;

// A draft with all that is known about it.
struct Snapshot {
  explicit Snapshot(Draft pieces) : draft(std::move(pieces)) {}
  Snapshot(const Snapshot&) = delete;  // Each member points into the one before.

  Draft draft;
  Outline outline{draft};
  Names names{outline};
  Soundness soundness = soundnessOf(draft);
  std::size_t flaws = countLateFlaws(outline);
};

struct Pass {
  Edits (*offer)(const Outline&, const Names&);
  std::size_t stride = 1;  // How many edits to try as one.
  std::size_t streak = 0;  // Successes since the last failure.
};

// What the test has been seen to put up with. Each includes those before it.
enum class Tolerance : std::uint8_t { None, SemanticErrors, SyntaxErrors };

struct Offer {
  Edit edit;
  std::size_t key;
  std::ptrdiff_t gain;  // In tokens.
};

// As many of the first as do not touch each other, as one edit.
Edit merged(const std::vector<Offer>& offers, std::size_t first, std::size_t count) {
  Edit all;
  std::map<std::size_t, std::size_t> taken;  // The beginning of each span, by its end.
  for (std::size_t i = first; i < first + count; ++i) {
    const std::vector<Splice>& splices = offers[i].edit.splices;
    const bool overlaps = std::any_of(splices.begin(), splices.end(), [&](const Splice& splice) {
      const auto next = taken.upper_bound(splice.span.begin);
      return next != taken.end() && next->second < splice.span.end;
    });
    if (overlaps) continue;
    for (const Splice& splice : splices) {
      std::size_t& begin = taken.try_emplace(splice.span.end, splice.span.begin).first->second;
      begin = std::min(begin, splice.span.begin);
    }
    all.splices.insert(all.splices.end(), splices.begin(), splices.end());
  }
  return all;
}

class Search {
 public:
  Search(const std::string& text, const Test& test, const SearchOptions& options)
      : options_(options), trials_(test) {
    settleOn(draftOf(text));
  }

  std::string run() && {
    trySuspects();
    exhaust();
    // What has been removed since may have been all that stood in the way of an edit.
    failed_.clear();
    exhaust();
    if (options_.keep != Keep::Validity && tolerates("let _: Int = undeclaredName")) {
      tolerance_ = Tolerance::SemanticErrors;
      const bool mustParse = options_.keep == Keep::Syntax && now_->soundness != Soundness::Unknown;
      if (!mustParse && tolerates("func )")) tolerance_ = Tolerance::SyntaxErrors;
    }
    // Text that does not parse may have a structure that the other passes cannot see.
    if (tolerance_ != Tolerance::None || now_->soundness == Soundness::Unknown) {
      passes_.insert(passes_.end(), {{dropTokens}, {dropTokenPairs}});
      exhaust();
    }
    tryOne(tidied(now_->outline));
    return textOf(now_->draft);
  }

 private:
  void settleOn(Draft draft) {
    for (Piece& piece : draft) {
      if (piece.id == 0) piece.id = ++lastId_;
    }
    now_ = std::make_shared<const Snapshot>(std::move(draft));
  }

  void accept(Draft draft) {
    settleOn(std::move(draft));
    if (options_.onStep) options_.onStep(textOf(now_->draft));
  }

  void checkpoint() const {
    if (options_.checkpoint) options_.checkpoint();
  }

  [[nodiscard]] bool addsFlaw(const Draft& draft) const {
    return options_.keep == Keep::Validity && countLateFlaws(Outline(draft)) > now_->flaws;
  }

  bool tryOne(Draft draft) {
    checkpoint();
    const std::string text = textOf(draft);
    if (text == textOf(now_->draft)) return true;
    if (addsFlaw(draft) || !trials_.firstPassing({text})) return false;
    accept(std::move(draft));
    return true;
  }

  bool tolerates(const std::string& line) {
    checkpoint();
    return trials_.firstPassing({textOf(now_->draft) + "\n" + line + "\n"}).has_value();
  }

  void exhaust() {
    while (prune(Block::Kind::File) || prune(Block::Kind::Members) || improve()) {
    }
  }

  // The boldest pass that can do anything goes first, so nothing is polished and then dropped.
  bool improve() {
    for (Pass& pass : passes_) {
      if (pass.offer == dropUnits && prune(Block::Kind::Code)) return true;
      if (improveWith(pass)) return true;
    }
    return false;
  }

  // The declarations on the lines that the failure names, with what they need.
  void trySuspects() {
    const Dependencies graph(now_->outline, now_->names, now_->outline.blocks().front());
    Dependencies::Selection kept = graph.required();
    const std::set<std::uint32_t> lines(options_.suspects.begin(), options_.suspects.end());
    std::uint32_t line = 1;
    for (std::size_t at = 0; at < now_->draft.size(); ++at) {
      line += std::count(now_->draft[at].lead.begin(), now_->draft[at].lead.end(), '\n');
      if (lines.contains(line)) graph.select(graph.positionOf(at), kept);
      line += std::count(now_->draft[at].text.begin(), now_->draft[at].text.end(), '\n');
    }
    if (!lines.empty()) tryOne(applied(now_->draft, graph.keepOnly(kept)));
  }

  // Takes the first large block of that kind that has not had its turn. False if there is none.
  bool prune(Block::Kind kind) {
    const std::shared_ptr<const Snapshot> start = now_;
    for (const Block& block : start->outline.blocks()) {
      if (block.kind != kind || block.units.size() < fewestUnitsToPrune) continue;
      if (!pruned_.insert(start->outline[block.span.end].id).second) continue;
      bisect(*start, block);
      return true;
    }
    return false;
  }

  // Binary reduction (Kalhauge and Palsberg, 2019): the shortest prefix that fails ends in a unit
  // that the failure needs. Every candidate has all that its units depend on.
  void bisect(const Snapshot& start, const Block& block) {
    const Dependencies graph(start.outline, start.names, block);
    const auto passes = [&](const Dependencies::Selection& selection) {
      return tryOne(applied(start.draft, graph.keepOnly(selection)));
    };
    Dependencies::Selection kept = graph.required();
    std::size_t limit = block.units.size();
    for (std::size_t found = 0; found < mostUnitsToFind && !passes(kept); ++found) {
      std::vector<std::size_t> rest;
      for (std::size_t position = 0; position < limit; ++position) {
        if (!kept[position]) rest.push_back(position);
      }
      if (rest.empty()) return;
      std::size_t tooFew = 0;
      std::size_t enough = rest.size();
      while (enough - tooFew > 1) {
        const std::size_t count = (tooFew + enough) / 2;
        Dependencies::Selection selection = kept;
        for (std::size_t i = 0; i < count; ++i) graph.select(rest[i], selection);
        (passes(selection) ? enough : tooFew) = count;
      }
      limit = rest[enough - 1];
      graph.select(limit, kept);
    }
  }

  // The same for the same change, whatever has happened to the rest of the draft.
  [[nodiscard]] std::size_t keyOf(const Edit& edit) const {
    std::string key = std::to_string(edit.context);
    for (const Splice& splice : edit.splices) {
      if (splice.span.size() == 0 && splice.replacement.empty()) continue;
      key += " " + std::to_string(now_->draft[splice.span.begin].id);
      key += "-" + std::to_string(now_->outline[splice.span.end - 1].id);
      for (const Piece& piece : splice.replacement) key += " " + piece.text;
    }
    return swift::stableHash(key);
  }

  // Those that have not failed before, the largest first.
  [[nodiscard]] std::vector<Offer> offersOf(const Pass& pass) const {
    std::vector<Offer> offers;
    for (Edit& edit : pass.offer(now_->outline, now_->names)) {
      std::ptrdiff_t gain = pass.offer == dropComments ? 1 : 0;
      for (const Splice& splice : edit.splices) {
        gain += static_cast<std::ptrdiff_t>(splice.span.size()) - std::ssize(splice.replacement);
      }
      const std::size_t key = keyOf(edit);
      if (gain <= 0 || failed_.contains(key)) continue;
      if (tolerance_ == Tolerance::None && pass.offer != shrinkTree &&
          now_->names.leavesUndeclared(edit)) {
        continue;
      }
      offers.push_back({std::move(edit), key, gain});
    }
    std::stable_sort(offers.begin(), offers.end(),
                     [](const Offer& left, const Offer& right) { return left.gain > right.gain; });
    return offers;
  }

  // None if it is no smaller after all, or if it is so broken that the test need not see it.
  [[nodiscard]] std::optional<Draft> candidateFor(const Edit& edit, const Pass& pass) const {
    checkpoint();
    Draft draft = applied(now_->draft, edit);
    if (draft.size() >= now_->draft.size() && pass.offer != dropComments) return std::nullopt;
    if (addsFlaw(draft)) return std::nullopt;
    if (tolerance_ == Tolerance::SyntaxErrors) return draft;
    const Soundness needed = tolerance_ == Tolerance::None ? Soundness::Legal : Soundness::Parses;
    if (now_->soundness == Soundness::Unknown) return draft;
    if (soundnessOf(draft) < std::min(needed, now_->soundness)) return std::nullopt;
    return draft;
  }

  bool improveWith(Pass& pass) {
    const std::vector<Offer> offers = offersOf(pass);
    for (std::size_t next = 0; next < offers.size();) {
      const std::size_t count = std::min(pass.stride, offers.size() - next);
      if (count == 1 ? trySingly(pass, offers, next) : tryMerged(pass, offers, next, count)) {
        // While edits keep working, ever more of them are tried as one.
        if (++pass.streak > 1 && offers.size() - next > 3 * count) pass.stride = 2 * count;
        return true;
      }
    }
    return false;
  }

  bool tryMerged(Pass& pass, const std::vector<Offer>& offers, std::size_t first,
                 std::size_t count) {
    std::optional<Draft> draft = candidateFor(merged(offers, first, count), pass);
    if (draft && tryOne(std::move(*draft))) return true;
    pass.stride = count / 2;
    pass.streak = 0;
    return false;
  }

  // Moves `next` past the offers that fail. The more have failed, the more run side by side.
  bool trySingly(Pass& pass, const std::vector<Offer>& offers, std::size_t& next) {
    pass.stride = 1;
    const std::size_t width = std::min<std::size_t>(options_.jobs, 1 + misses_ / 2);
    std::vector<std::pair<std::size_t, Draft>> candidates;
    std::vector<std::string> texts;
    std::size_t end = next;
    for (; end < offers.size() && texts.size() < width; ++end) {
      if (std::optional<Draft> draft = candidateFor(offers[end].edit, pass)) {
        texts.push_back(textOf(*draft));
        candidates.emplace_back(end, std::move(*draft));
      }
    }
    const std::optional<std::size_t> winner = trials_.firstPassing(texts);
    for (std::size_t i = 0; i < winner.value_or(candidates.size()); ++i) {
      failed_.insert(offers[candidates[i].first].key);
      pass.streak = 0;
    }
    misses_ = winner ? 0 : misses_ + texts.size();
    next = winner ? candidates[*winner].first : end;
    if (winner) accept(std::move(candidates[*winner].second));
    return winner.has_value();
  }

  const SearchOptions& options_;
  Trials trials_;
  std::shared_ptr<const Snapshot> now_;
  std::uint32_t lastId_ = 0;
  std::vector<Pass> passes_{{dropComments, SIZE_MAX},
                            {emptyBodies},
                            {dropUnits},
                            {inlineNames},
                            {unwrapBlocks},
                            {simplifyExpressions},
                            {dropParameters},
                            {dropElements},
                            {dropClauses},
                            {simplifyTypes},
                            {shrinkTree}};
  Tolerance tolerance_ = Tolerance::None;
  std::set<std::size_t> failed_;
  std::set<std::uint32_t> pruned_;  // Blocks, by the ids of their ends.
  std::size_t misses_ = 0;          // Failures since the last success.
};

}  // namespace

std::string reduceText(const std::string& text, const Test& test, const SearchOptions& options) {
  return Search(text, test, options).run();
}

std::size_t countTokens(const std::string& text) { return draftOf(text).size() - 1; }

}  // namespace wrtcheck::reduction
