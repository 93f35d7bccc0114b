#pragma once

#include <algorithm>
#include <functional>

#include "harness/engine/subject.h"
#include "oracles/swift/text.h"

// A kind of case with no compiler behind it: a list of words, each a place. The rewrite `upper`
// turns a word into capitals.
namespace wrtcheck::testing {

using Words = std::vector<std::string>;

class WordCase : public harness::Case {
 public:
  explicit WordCase(Words words) : words_(std::move(words)) {}

  static harness::CasePtr of(std::string_view text) {
    const auto parts = swift::wordsOf(text);
    return std::make_shared<WordCase>(Words(parts.begin(), parts.end()));
  }

  [[nodiscard]] std::string text() const override {
    std::string all;
    for (const std::string& word : words_) all += (all.empty() ? "" : " ") + word;
    return all;
  }

  [[nodiscard]] std::vector<generators::Shrink<harness::CasePtr>> shrinks(
      const std::set<generators::EditKey>& leftOut) const override {
    std::vector<generators::Shrink<harness::CasePtr>> all;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      Words fewer = words_;
      fewer.erase(fewer.begin() + std::ptrdiff_t(i));
      const generators::EditKey key = swift::stableHash(words_[i]);
      if (!leftOut.contains(key)) all.push_back({"drop", key, std::make_shared<WordCase>(fewer)});
    }
    return all;
  }

  [[nodiscard]] std::vector<generators::Place> places() const override {
    std::vector<generators::Place> all;
    for (const std::string& word : words_) all.push_back({{word}, {word}});
    return all;
  }

  [[nodiscard]] std::vector<RewriteName> rewrites() const override { return {{"upper", "Shout"}}; }

  [[nodiscard]] harness::CasePtr rewritten(std::string_view rewrite,
                                           std::size_t place) const override {
    Words changed = words_;
    for (char& each : changed.at(place)) each = static_cast<char>(std::toupper(each));
    return rewrite == "upper" && changed != words_ ? std::make_shared<WordCase>(changed) : nullptr;
  }

 private:
  Words words_;
};

// Fails as `fault` says: with that signature, or not at all if it is empty.
class WordSubject : public harness::Subject {
 public:
  using Fault = std::function<std::string(const std::string& text)>;

  explicit WordSubject(Fault fault) : fault_(std::move(fault)) {}

  harness::SoloRun examineAlone(const harness::CasePtr& testCase, checks::Check check) override {
    const std::string signature = fault_(testCase->text());
    checks::Result result = checks::Agreed{};
    if (!signature.empty())
      result = checks::Symptom{checks::Kind::Crash, signature, signature, "", ""};
    return harness::soloRun(result, {.check = check, .sources = {{"words", testCase->text()}}},
                            "1");
  }

  harness::CasePtr caseOf(const harness::Variant& variant) override {
    return WordCase::of(variant.sources.at(0).text);
  }

  harness::CasePtr join(const harness::Cases& cases) override {
    std::string all;
    for (const harness::CasePtr& each : cases) all += each->text() + " ";
    return WordCase::of(all);
  }

 private:
  Fault fault_;
};

}  // namespace wrtcheck::testing
