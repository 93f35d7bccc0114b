#include "harness/findings/finding_folder.h"

#include "harness/findings/formats.h"
#include "harness/findings/repro_file.h"
#include "harness/io/files.h"

namespace wrtcheck::harness {
namespace {

namespace fs = std::filesystem;
using Files = std::map<fs::path, std::string>;

constexpr std::string_view variantFile = "variant.json";
constexpr std::string_view outputFile = "output.txt";
constexpr std::string_view treeFile = "tree.json";

fs::path variantFolder(std::size_t position) {
  return fs::path(variantsFolder) / std::to_string(position + 1);
}

Variant withFiles(Variant variant, const fs::path& folder) {
  for (auto* sources : {&variant.sources, &variant.derivedFrom}) {
    for (syntax::Source& source : *sources) source.text = readFile(folder / source.name);
  }
  if (fs::exists(folder / treeFile)) variant.tree = readFile(folder / treeFile);
  return variant;
}

Files filesOfVariant(const Variant& variant, std::string json) {
  Files files{{variantFile, std::move(json)}, {outputFile, variant.output}};
  for (const auto* sources : {&variant.sources, &variant.derivedFrom}) {
    for (const syntax::Source& source : *sources) files[source.name] = source.text;
  }
  if (variant.tree) files[treeFile] = *variant.tree;
  return files;
}

// The folders of its variants and its twin that `place` lacks.
std::map<fs::path, Files> missingInputs(const Finding& finding,
                                        const std::optional<fs::path>& place) {
  const auto isMissing = [&](const fs::path& name) { return !place || !fs::exists(*place / name); };
  std::map<fs::path, Files> inputs;
  for (std::size_t i = 0; i < finding.variants.size(); ++i) {
    if (isMissing(variantFolder(i)))
      inputs[variantFolder(i)] =
          filesOfVariant(finding.variants[i], variantJson(finding.variants[i]));
  }
  if (finding.twin && isMissing(twinFolder))
    inputs[twinFolder] = filesOfVariant(*finding.twin, twinJson(*finding.twin));
  return inputs;
}

std::string reproducerText(const Finding& finding) {
  return finding.reproducer ? *finding.reproducer
                            : textOf(reproFileOf(*bestVariants(finding).front()));
}

// Fills a hidden folder, and gives it its name when it is complete.
void makeFolder(const fs::path& folder, const Files& files) {
  const fs::path temporary = unfinishedPath(folder);
  fs::remove_all(temporary);
  for (const auto& [name, text] : files) {
    fs::create_directories((temporary / name).parent_path());
    writeFile(temporary / name, text);
  }
  fs::rename(temporary, folder);
}

}  // namespace

Finding loadFinding(const fs::path& folder) {
  Finding finding = readFindingJson(folder / findingFile);
  for (std::size_t i = 0; i == 0 || fs::exists(folder / variantFolder(i)); ++i) {
    const fs::path place = folder / variantFolder(i);
    Variant& variant =
        finding.variants.emplace_back(withFiles(readVariantJson(place / variantFile), place));
    variant.output = readFile(place / outputFile);
    finding.fingerprints.insert(variant.fingerprint);
  }
  if (const fs::path place = folder / twinFolder; fs::exists(place))
    finding.twin = withFiles(readTwinJson(place / variantFile), place);
  if (fs::exists(folder / reproFileName)) {
    std::string text = readFile(folder / reproFileName);
    if (!isMadeFromVariant(text, finding)) finding.reproducer = std::move(text);
  }
  return finding;
}

Files filesOf(const Finding& finding) {
  Files files{{findingFile, findingJson(finding, {})}, {reproFileName, reproducerText(finding)}};
  for (const auto& [folder, inputs] : missingInputs(finding, std::nullopt)) {
    for (const auto& [name, text] : inputs) files[folder / name] = text;
  }
  return files;
}

void saveFinding(const Finding& finding, const fs::path& folder) {
  if (!fs::exists(folder)) return makeFolder(folder, filesOf(finding));
  for (const auto& [name, files] : missingInputs(finding, folder)) makeFolder(folder / name, files);
  const fs::path reproducer = folder / reproFileName;
  if (!fs::exists(fs::symlink_status(reproducer)) ||
      isMadeFromVariant(readFile(reproducer), finding))
    writeFile(reproducer, reproducerText(finding));
  writeFile(folder / findingFile, findingJson(finding, folder / findingFile));
}

}  // namespace wrtcheck::harness
