#include "harness/subjects/text/search/draft.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "oracles/swift/text.h"

namespace wrtcheck::reduction {
namespace {

constexpr std::string_view whiteSpace = " \t\r\n\v\f";

bool isAmong(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

Piece::Kind crudeKind(char character) {
  if (swift::isWordCharacter(character)) return Piece::Kind::Word;
  if (isAmong(character, "([{")) return Piece::Kind::Open;
  if (isAmong(character, ")]}")) return Piece::Kind::Close;
  return isAmong(character, "+-*/%<>=!?&|^~.") ? Piece::Kind::Operator : Piece::Kind::Punctuation;
}

Draft crudeDraftOf(const std::string& text) {
  Draft draft;
  std::size_t end = 0;
  for (std::size_t at = 0; (at = text.find_first_not_of(whiteSpace, end)) != std::string::npos;) {
    Piece piece{text.substr(end, at - end), {}, crudeKind(text[at])};
    end = at + 1;
    while (piece.isWord() && end < text.size() && swift::isWordCharacter(text[end])) ++end;
    piece.text = text.substr(at, end - at);
    draft.push_back(std::move(piece));
  }
  draft.push_back({text.substr(end), "", Piece::Kind::End});
  return draft;
}

// For `next`, once what stood between it and `previous` is gone.
std::string leadAfterGap(const Piece& previous, const Piece& firstGone, const Piece& next) {
  if (next.startsLine()) return next.lead;
  if (firstGone.startsLine()) return firstGone.lead;
  if (previous.text == "{" && next.text == "}") return "";
  if (previous.text == "(" || previous.text == "[" || previous.text == "<") return firstGone.lead;
  const bool closes = next.text.size() == 1 && isAmong(next.text[0], ")]},:;>");
  return closes || firstGone.lead.empty() ? next.lead : firstGone.lead;
}

class Rewriter {
 public:
  void add(Piece piece) {
    if (firstGone_ != nullptr && !draft_.empty()) {
      piece.lead = leadAfterGap(draft_.back(), *firstGone_, piece);
      const bool ends = piece.startsLine() || piece.text == "}" || piece.kind == Piece::Kind::End;
      if (ends && draft_.back().text == ";") draft_.pop_back();
    } else if (firstGone_ != nullptr && !piece.hasComment()) {
      piece.lead.clear();
    }
    firstGone_ = nullptr;
    if (piece.lead.empty() && !piece.text.empty() && !draft_.empty() &&
        swift::isWordCharacter(piece.text.front()) &&
        swift::isWordCharacter(draft_.back().text.back())) {
      piece.lead = " ";
    }
    draft_.push_back(std::move(piece));
  }

  void replace(const Piece& first, const Splice& splice) {
    if (splice.replacement.empty() && firstGone_ == nullptr) firstGone_ = &first;
    for (const Piece& each : splice.replacement) {
      Piece piece = each;
      if (&each == &splice.replacement.front() && !splice.ownLead) piece.lead = first.lead;
      add(std::move(piece));
    }
  }

  Draft take() && { return std::move(draft_); }

 private:
  Draft draft_;
  const Piece* firstGone_ = nullptr;
};

}  // namespace

bool Piece::hasComment() const { return lead.find_first_not_of(whiteSpace) != std::string::npos; }

Draft draftOf(const std::string& text) {
  const syntax::Source source{"", text};
  Draft draft;
  try {
    const char* end = source.text.data();
    for (const syntax::Token& token : syntax::tokenize(syntax::SourceText(source))) {
      draft.push_back({{end, token.text.data()}, std::string(token.text), token.kind});
      end = token.text.data() + token.text.size();
    }
  } catch (const syntax::ParseError&) {
    return crudeDraftOf(text);
  }
  return draft;
}

std::string textOf(const Draft& draft) {
  std::string text;
  for (const Piece& piece : draft) text.append(piece.lead).append(piece.text);
  return text;
}

Draft applied(const Draft& draft, const Edit& edit) {
  std::vector<const Splice*> splices;
  splices.reserve(edit.splices.size());
  for (const Splice& splice : edit.splices) splices.push_back(&splice);
  std::stable_sort(splices.begin(), splices.end(), [](const Splice* left, const Splice* right) {
    return std::pair(left->span.begin, right->span.end) <
           std::pair(right->span.begin, left->span.end);
  });
  Rewriter rewriter;
  std::size_t at = 0;
  for (const Splice* splice : splices) {
    if (splice->span.begin < at) continue;
    for (; at < splice->span.begin; ++at) rewriter.add(draft[at]);
    if (splice->span.size() > 0 || !splice->replacement.empty())
      rewriter.replace(draft[at], *splice);
    at = splice->span.end;
  }
  for (; at < draft.size(); ++at) rewriter.add(draft[at]);
  return std::move(rewriter).take();
}

Edit difference(const Draft& draft, const Draft& wanted) {
  // The lengths of the longest common subsequences of all pairs of suffixes.
  std::vector common(draft.size() + 1, std::vector<std::uint32_t>(wanted.size() + 1));
  for (std::size_t i = draft.size(); i-- > 0;) {
    for (std::size_t j = wanted.size(); j-- > 0;) {
      common[i][j] = draft[i].text == wanted[j].text ? common[i + 1][j + 1] + 1
                                                     : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  Edit edit;
  std::optional<Splice> open;
  for (std::size_t i = 0, j = 0; i < draft.size() && j < wanted.size();) {
    if (draft[i].text == wanted[j].text) {
      if (open) edit.splices.push_back(*std::exchange(open, std::nullopt));
      ++i;
      ++j;
      continue;
    }
    if (!open) open = Splice{{i, i}, {}, true};
    // Each End has to wait for the other.
    if (j + 1 == wanted.size() || (i + 1 < draft.size() && common[i + 1][j] >= common[i][j + 1])) {
      open->span.end = ++i;
    } else {
      open->replacement.push_back(wanted[j++]);
    }
  }
  return edit;
}

}  // namespace wrtcheck::reduction
