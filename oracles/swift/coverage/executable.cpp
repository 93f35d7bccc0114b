#include "oracles/swift/coverage/executable.h"

#include <capstone/capstone.h>
#include <cxxabi.h>
#include <fcntl.h>
#include <fmt/ranges.h>
#include <gelf.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {
namespace {

constexpr auto wantedWords = std::to_array<std::string_view>(
    {"autodiff", "AutoDiff", "Pullback", "VJP", "JVP", "ifferentia", "LinearMapInfo", "Adjoint",
     "Tangent", "erivative", "ActivityInfo"});
// Code that is only instantiated for differentiation, or that a compilation never runs.
constexpr auto unwantedWords =
    std::to_array<std::string_view>({"swift::Demangle", "ASTDumper", "PrintAttribute", "SILParser",
                                     "swift::ide", "SILCloner<", "AnyRequest", "Evaluator::"});
constexpr auto unwantedStarts =
    std::to_array<std::string_view>({"$s", "_$s", "llvm::", "std::", "clang::"});

bool mentionsAny(std::string_view text, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return mentions(text, word); });
}

// None unless it is a part of differentiation.
std::optional<std::string> wantedName(const char* symbol) {
  // The words are in a mangled name too, and to demangle all would take seconds.
  if (!mentionsAny(symbol, wantedWords)) return std::nullopt;
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free);
  std::string name = demangled ? demangled.get() : symbol;
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
    name.erase(at, unnamed.size());
  name = before(name, "(");
  const bool hasResult = name.starts_with("void ") || name.starts_with("bool ");
  const std::string_view start = hasResult ? after(name, " ") : name;
  const auto isStart = [&](std::string_view each) { return start.starts_with(each); };
  if (!mentionsAny(name, wantedWords) || mentionsAny(name, unwantedWords) ||
      std::ranges::any_of(unwantedStarts, isStart))
    return std::nullopt;
  return name;
}

struct FunctionSymbol {
  std::string_view symbol;
  std::string name;
  std::span<const std::uint8_t> code;
};

class ElfFile {
 public:
  explicit ElfFile(const std::filesystem::path& path) : elf_(nullptr, elf_end) {
    elf_version(EV_CURRENT);
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    elf_.reset(elf_begin(file, ELF_C_READ_MMAP, nullptr));
    elf_cntl(elf_.get(), ELF_C_FDREAD);
    close(file);
    GElf_Ehdr header;
    if (gelf_getehdr(elf_.get(), &header) == nullptr)
      throw NoCoverage("its swift-frontend is a script, as it is for a container");
    if (header.e_machine != EM_X86_64) throw NoCoverage("its swift-frontend is not for x86-64");
  }

  // By address.
  [[nodiscard]] std::map<std::uint64_t, FunctionSymbol> wantedFunctions() const {
    std::map<std::uint64_t, FunctionSymbol> found;
    GElf_Shdr header;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
      Elf_Data* table = elf_getdata(section, nullptr);
      GElf_Sym entry;
      for (int i = 0; gelf_getsym(table, i, &entry) != nullptr; ++i) {
        const char* symbol = elf_strptr(elf_.get(), header.sh_link, entry.st_name);
        if (GELF_ST_TYPE(entry.st_info) != STT_FUNC || symbol == nullptr) continue;
        const std::optional<std::string> name = wantedName(symbol);
        if (!name) continue;
        // The linker has folded equal functions into one.
        FunctionSymbol& function = found[entry.st_value];
        if (function.symbol.empty() || symbol < function.symbol)
          function = {symbol, *name, codeOf(entry)};
      }
    }
    return found;
  }

 private:
  [[nodiscard]] std::span<const std::uint8_t> codeOf(const GElf_Sym& function) const {
    Elf_Scn* section = elf_getscn(elf_.get(), function.st_shndx);
    const Elf_Data* data = elf_rawdata(section, nullptr);
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || data == nullptr) return {};
    const std::uint64_t offset = function.st_value - header.sh_addr;
    if (data->d_buf == nullptr || offset > data->d_size || function.st_size > data->d_size - offset)
      return {};
    return {static_cast<const std::uint8_t*>(data->d_buf) + offset, function.st_size};
  }

  std::unique_ptr<Elf, decltype(&elf_end)> elf_;
};

class Disassembler {
 public:
  Disassembler() {
    if (cs_open(CS_ARCH_X86, CS_MODE_64, &handle_) != CS_ERR_OK)
      throw NoCoverage("Capstone cannot read x86-64");
    instruction_ = cs_malloc(handle_);
  }
  Disassembler(const Disassembler&) = delete;
  ~Disassembler() {
    cs_free(instruction_, 1);
    cs_close(&handle_);
  }

  // A block starts at the entry, at the target of a jump, and after a conditional one.
  std::vector<std::uint64_t> blocksOf(std::span<const std::uint8_t> code, std::uint64_t address) {
    std::set<std::uint64_t> leaders{address};
    std::vector<std::uint64_t> starts;
    const std::uint8_t* bytes = code.data();
    for (std::size_t size = code.size();
         cs_disasm_iter(handle_, &bytes, &size, &address, instruction_);) {
      const std::string_view mnemonic = instruction_->mnemonic;
      const std::string_view operand = instruction_->op_str;
      if (!mnemonic.starts_with("nop") && mnemonic != "int3")
        starts.push_back(instruction_->address);
      if (!mnemonic.starts_with('j')) continue;
      if (operand.starts_with("0x")) leaders.insert(std::stoull(std::string(operand), nullptr, 16));
      if (mnemonic != "jmp") leaders.insert(address);
    }
    std::erase_if(starts, [&](std::uint64_t each) { return !leaders.contains(each); });
    return starts;
  }

 private:
  csh handle_ = 0;
  cs_insn* instruction_ = nullptr;
};

}  // namespace

Executable readExecutable(const std::filesystem::path& frontend) {
  const ElfFile file(frontend);
  Disassembler disassembler;
  Executable found;
  for (const auto& [address, function] : file.wantedFunctions()) {
    if (!found.addresses.empty() && address <= found.addresses.back()) continue;
    const BlockNumber first = found.map.size();
    std::ranges::copy(disassembler.blocksOf(function.code, address),
                      std::back_inserter(found.addresses));
    const auto end = static_cast<BlockNumber>(found.addresses.size());
    if (end > first) found.map.functions.push_back({function.name, first, end});
  }
  if (found.addresses.empty())
    throw NoCoverage("its swift-frontend has no symbols, or is a launcher for another");
  found.map.digest =
      fmt::format("{:016x}", stableHash(fmt::format("{}", fmt::join(found.addresses, " "))));
  return found;
}

}  // namespace wrtcheck::swift
