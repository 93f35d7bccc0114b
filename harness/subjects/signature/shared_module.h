#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "harness/subjects/signature/fragment.h"
#include "model/syntax/parser.h"
#include "oracles/checks/evidence.h"

namespace wrtcheck::harness {

// The source of many cases as one module, and the way back from a compiler's output to each case.
// Cases are known by their positions in the batch.
class SharedModule {
 public:
  // All must be in one compartment.
  explicit SharedModule(const std::vector<const Fragment*>& fragments);

  [[nodiscard]] const std::vector<syntax::Source>& sources() const { return sources_; }

  // From now on, errors in the interface that was written for the batch can be sorted too.
  void addInterface(const std::vector<swift::PrintedDeclaration>& declarations);

  // The errors of each case. None if there is one that no case can be blamed for.
  [[nodiscard]] std::optional<std::vector<std::vector<swift::Error>>> sortErrors(
      const std::vector<swift::Error>& errors) const;
  [[nodiscard]] std::vector<std::vector<swift::PrintedAttribute>> sortAttributes(
      std::string_view printedAst) const;
  [[nodiscard]] std::vector<std::vector<swift::Witness>> sortWitnesses(std::string_view sil) const;
  [[nodiscard]] std::vector<std::vector<std::string>> sortSymbols(std::string_view sil) const;
  [[nodiscard]] std::vector<std::vector<swift::DebugVariable>> sortVariables(
      std::string_view ir) const;
  [[nodiscard]] std::vector<swift::Views> sortViews(const swift::Views& views) const;
  [[nodiscard]] std::vector<std::vector<swift::Reading>> sortReadings(
      std::vector<swift::Reading> readings) const;
  // The whole of one case under the names that it has here.
  [[nodiscard]] syntax::Source spelling(const Fragment& fragment, std::size_t position) const;
  // The case that the compiler says it was working on.
  [[nodiscard]] std::optional<std::size_t> suspect(const swift::Crash& crash) const;
  // Failing that, the first case that its last words mention.
  [[nodiscard]] std::optional<std::size_t> mentionedIn(std::string_view output) const;

 private:
  struct Owner {
    std::size_t position;
    std::uint32_t line;  // Where the span starts in that case.
  };
  // The lines of one declaration, up to the next span.
  struct Span {
    std::uint32_t line;
    std::vector<Owner> owners;
  };
  struct Layout {
    std::uint32_t nextLine = 1;
    std::vector<Span> spans{};
  };

  void addFile(std::string name, const Compartment& compartment);
  void append(std::string_view text, std::vector<Owner> owners);
  void addSharedPieces(const std::vector<const Fragment*>& fragments);
  [[nodiscard]] std::string rename(const Fragment& fragment, const Fragment::Piece& piece,
                                   std::size_t position) const;
  [[nodiscard]] std::vector<std::size_t> ownersOf(
      const swift::PrintedDeclaration& declaration) const;
  [[nodiscard]] const Span* spanAt(const swift::Location& location) const;
  [[nodiscard]] swift::Message restore(const swift::Message& message, std::size_t position) const;

  std::size_t size_;
  std::vector<syntax::Source> sources_;
  std::map<std::string, Layout> layouts_;  // By file name.
  std::map<Identity, std::string> sharedTags_;
  std::map<std::string, std::set<std::size_t>, std::less<>> sharers_;  // By shared tag.
};

}  // namespace wrtcheck::harness
