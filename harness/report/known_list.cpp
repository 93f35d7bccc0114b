#include "harness/report/known_list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/report/export/quoting.h"
#include "harness/report/text.h"

namespace wrtcheck::harness {
namespace {

using checks::Kind;

constexpr std::array worstFirst{Kind::WrongGradient, Kind::RuntimeCrash, Kind::Hang,
                                Kind::Crash,         Kind::WrongReject,  Kind::WrongAccept,
                                Kind::WrongAnswer,   Kind::Internal};

const Kind* worstKindOf(const Finding* entry) {
  return std::ranges::find_first_of(worstFirst, entry->variants, {}, {}, &Variant::kind);
}

// `code` makes an id or a kind a cell, and `prose` a title.
template <class Code, class Prose>
Table tableOf(const std::vector<Finding>& entries, const Code& code, const Prose& prose) {
  std::set<std::string, decltype(&isEarlier)> versions(isEarlier);
  std::vector<const Finding*> sorted;
  for (const Finding& entry : entries) {
    sorted.push_back(&entry);
    for (const auto& each : entry.versions) versions.insert(each.first);
  }
  std::ranges::stable_sort(sorted, {}, worstKindOf);
  Table table{{"Bug", "Kind"}};
  table[0].insert(table[0].end(), versions.begin(), versions.end());
  table[0].insert(table[0].end(), {"Cure", "What is wrong"});
  for (const Finding* entry : sorted) {
    auto& row = table.emplace_back(std::vector{code(entry->id), code(name(*worstKindOf(entry)))});
    for (const std::string& version : versions) {
      const auto found = entry->versions.find(version);
      row.emplace_back(found == entry->versions.end() ? "?" : found->second ? "yes" : "no");
    }
    const auto cures = static_cast<std::size_t>(std::ranges::count_if(
        entry->triggers, [](const Trigger& each) { return each.cure.has_value(); }));
    row.emplace_back(cures == 0 ? "no" : cures == entry->triggers.size() ? "yes" : "partly");
    row.push_back(prose(*entry));
  }
  return table;
}

std::string titleOf(const Finding& entry) {
  if (entry.status == Finding::Status::Open) return entry.title;
  return fmt::format("{} ({})", entry.title, name(entry.status));
}

}  // namespace

std::string describeEntries(const std::vector<Finding>& entries) {
  return layOut(tableOf(
      entries, [](std::string_view word) { return std::string(word); }, titleOf));
}

std::string describeEntry(const Finding& entry) {
  std::string text = fmt::format("{}: {}\n", entry.id, titleOf(entry));
  const Variant& variant = *bestVariants(entry).front();
  text += quotedSources(variant) + describeEvidence(variant) + describeAdvice(entry);
  for (const auto& [version, isPresent] : entry.versions)
    text += fmt::format("  {:<8}  {}\n", version, isPresent ? "has it" : "does not have it");
  for (const Trigger& trigger : entry.triggers) {
    text += fmt::format("  trigger   {}: {}\n", fmt::join(trigger.facts, ", "),
                        trigger.cure ? "cured by " + *trigger.cure : "no cure");
  }
  if (entry.noCure) text += fmt::format("  no cure   {}\n", *entry.noCure);
  return entry.twin ? text + "\nThis works:\n" + quotedSources(*entry.twin) : text;
}

std::string knownListPage(const std::vector<Finding>& entries) {
  const auto code = [](std::string_view word) { return fmt::format("`{}`", word); };
  const Table table = tableOf(entries, code, [](const Finding& entry) {
    std::string cell;
    for (const char each : markdownText(titleOf(entry)))
      cell.append(each == '|' ? "\\" : "") += each;
    return cell + (entry.upstream ? fmt::format(" ([upstream]({}))", *entry.upstream) : "");
  });
  std::string page = fmt::format(R"(# Known bugs

<!-- Made by `wrtcheck known --markdown`. -->

The [known list](known-list.md) has these {} entries, the worst first. `wrtcheck known ID` shows one with its reproducer, cause and workaround. An entry without a link may still have been reported upstream.

The 6.0.3 and 6.2.3 builds are Debian's, and have assertions. 6.3.1 has few, so a "no" for a crash there may only mean that it goes unnoticed. A "?" means that another error stops the reproducer on that version. The commands of each reproducer were run without wrtcheck. The titles, the causes and the grouping into bugs are model-labelled.

)",
                                 entries.size());
  for (const auto& row : table) {
    page += fmt::format("| {} |\n", fmt::join(row, " | "));
    if (&row == &table.front())
      page += fmt::format("|{}|\n", fmt::join(std::vector<std::string>(row.size(), "---"), "|"));
  }
  return page;
}

}  // namespace wrtcheck::harness
