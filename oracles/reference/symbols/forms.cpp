#include "oracles/reference/symbols/forms.h"

#include <array>
#include <vector>

namespace wrtcheck::symbols {
namespace {

constexpr Form allForms[] = {
    // Types
    {Kind::InOut, Role::type, "z", "u", "inout %0"},
    {Kind::Shared, Role::type, "h", "u", "__shared %0"},
    {Kind::Owned, Role::type, "n", "u", "__owned %0"},
    {Kind::NoDerivative, Role::type, "Yk", "u", "@noDerivative %0"},
    {Kind::Isolated, Role::type, "Yi", "u", "isolated %0"},
    {Kind::Sending, Role::type, "Yu", "u", "sending %0"},
    {Kind::CompileTimeLiteral, Role::type, "Yt", "u", "_const %0"},
    {Kind::Weak, Role::type, "Xw", "t", "weak %0"},
    {Kind::Unowned, Role::type, "Xo", "t", "unowned %0"},
    {Kind::Unmanaged, Role::type, "Xu", "t", "unowned(unsafe) %0"},
    {Kind::DynamicSelf, Role::type, "XD", "t", "Self"},
    {Kind::ErrorType, Role::type, "Xe", "", "<ERROR TYPE>"},
    {Kind::PackExpansion, Role::type, "Qp", "uu", "repeat %0"},
    {Kind::SugaredOptional, Role::type, "XSq", "t", "%(?"},
    {Kind::SugaredArray, Role::type, "XSa", "t", "[%0]"},
    {Kind::SugaredDictionary, Role::type, "XSD", "tt", "[%0 : %1]"},
    {Kind::SugaredParen, Role::type, "XSp", "t", "(%0)"},
    // Parts of something larger
    {Kind::EmptyList, Role::part, "y", "", ""},
    {Kind::FirstElementMarker, Role::part, "_", "", ""},
    {Kind::VariadicMarker, Role::part, "d", "", ""},
    {Kind::AsyncAnnotation, Role::part, "Ya", "", ""},
    {Kind::ConcurrentFunctionType, Role::part, "Yb", "", ""},
    {Kind::ThrowsAnnotation, Role::part, "K", "", ""},
    {Kind::TypedThrowsAnnotation, Role::part, "YK", "u", ""},
    {Kind::GlobalActorFunctionType, Role::part, "Yc", "u", ""},
    {Kind::IsolatedAnyFunctionType, Role::part, "YA", "", ""},
    {Kind::NonIsolatedCallerFunctionType, Role::part, "YC", "", ""},
    {Kind::SendingResultFunctionType, Role::part, "YT", "", ""},
    {Kind::ProtocolConformanceRefInTypeModule, Role::part, "HP", "p", ""},
    {Kind::ProtocolConformanceRefInProtocolModule, Role::part, "Hp", "p", ""},
    // Entities. Those without a text are named by the printer.
    {Kind::Static, Role::entity, "Z", "e", "static %0"},
    {Kind::OpaqueReturnTypeOf, Role::entity, "QO", "c", "<<opaque return type of %0>>"},
    {Kind::Deallocator, Role::entity, "fD", "c", ""},
    {Kind::IsolatedDeallocator, Role::entity, "fZ", "c", ""},
    {Kind::Destructor, Role::entity, "fd", "c", ""},
    {Kind::IVarInitializer, Role::entity, "fe", "c", ""},
    {Kind::IVarDestroyer, Role::entity, "fE", "c", ""},
    {Kind::Initializer, Role::entity, "fi", "c", ""},
    {Kind::PropertyWrapperBackingInitializer, Role::entity, "fP", "c", ""},
    {Kind::PropertyWrapperInitFromProjectedValue, Role::entity, "fW", "c", ""},
    // Attributes
    {Kind::PartialApplyForwarder, Role::attribute, "TA", "", ""},
    {Kind::MergedFunction, Role::attribute, "Tm", "", "merged "},
    {Kind::AsyncFunctionPointer, Role::attribute, "Tu", "", "async function pointer to "},
    {Kind::ObjCAttribute, Role::attribute, "To", "", "@objc "},
    {Kind::NonObjCAttribute, Role::attribute, "TO", "", "@nonobjc "},
    {Kind::DynamicAttribute, Role::attribute, "TD", "", "dynamic "},
    {Kind::DirectMethodReferenceAttribute, Role::attribute, "Td", "", "super "},
    {Kind::DynamicallyReplaceableFunctionImpl, Role::attribute, "TI", "",
     "dynamically replaceable thunk for "},
    {Kind::DynamicallyReplaceableFunctionKey, Role::attribute, "Tx", "",
     "dynamically replaceable key for "},
    {Kind::DynamicallyReplaceableFunctionVar, Role::attribute, "TX", "",
     "dynamically replaceable variable for "},
    {Kind::BackDeploymentThunk, Role::attribute, "Twb", "", "back deployment thunk for "},
    {Kind::BackDeploymentFallback, Role::attribute, "TwB", "", "back deployment fallback for "},
    // Thunks
    {Kind::TypeMangling, Role::symbol, "D", "t", "%0"},
    {Kind::ReabstractionThunk, Role::symbol, "Tr", "ttg", "reabstraction thunk %gfrom %1 to %0",
     Order::reversed},
    {Kind::ReabstractionThunkHelper, Role::symbol, "TR", "ttg",
     "reabstraction thunk helper %gfrom %1 to %0", Order::reversed},
    {Kind::ReabstractionThunkHelperWithSelf, Role::symbol, "Ty", "tttg",
     "reabstraction thunk %gfrom %2 to %1 self %0", Order::reversed},
    {Kind::ReabstractionThunkHelperWithGlobalActor, Role::symbol, "TU", "st",
     "%0 with global actor constraint %1"},
    {Kind::ProtocolWitness, Role::symbol, "TW", "Ce", "protocol witness for %1 in conformance %0"},
    {Kind::VTableThunk, Role::symbol, "TV", "ee", "vtable thunk for %1 dispatching to %0"},
    {Kind::DispatchThunk, Role::symbol, "Tj", "e", "dispatch thunk of %0"},
    {Kind::MethodDescriptor, Role::symbol, "Tq", "e", "method descriptor for %0"},
    {Kind::CurryThunk, Role::symbol, "Tc", "e", "curry thunk of %0"},
    // Metadata and descriptors
    {Kind::TypeMetadata, Role::symbol, "N", "t", "type metadata for %0"},
    {Kind::FullTypeMetadata, Role::symbol, "Mf", "t", "full type metadata for %0"},
    {Kind::TypeMetadataAccessFunction, Role::symbol, "Ma", "t", "type metadata accessor for %0"},
    {Kind::TypeMetadataDemanglingCache, Role::symbol, "MD", "t",
     "demangling cache variable for type metadata for %0"},
    {Kind::TypeMetadataLazyCache, Role::symbol, "ML", "t",
     "lazy cache variable for type metadata for %0"},
    {Kind::TypeMetadataInstantiationFunction, Role::symbol, "Mi", "t",
     "type metadata instantiation function for %0"},
    {Kind::TypeMetadataInstantiationCache, Role::symbol, "MI", "t",
     "type metadata instantiation cache for %0"},
    {Kind::TypeMetadataCompletionFunction, Role::symbol, "Mr", "t",
     "type metadata completion function for %0"},
    {Kind::TypeMetadataSingletonInitializationCache, Role::symbol, "Ml", "t",
     "type metadata singleton initialization cache for %0"},
    {Kind::GenericTypeMetadataPattern, Role::symbol, "MP", "t",
     "generic type metadata pattern for %0"},
    {Kind::Metaclass, Role::symbol, "Mm", "t", "metaclass for %0"},
    {Kind::ClassMetadataBaseOffset, Role::symbol, "Mo", "t", "class metadata base offset for %0"},
    {Kind::MethodLookupFunction, Role::symbol, "Mu", "t", "method lookup function for %0"},
    {Kind::MetadataInstantiationCache, Role::symbol, "MK", "s",
     "metadata instantiation cache for %0"},
    {Kind::NoncanonicalSpecializedGenericTypeMetadata, Role::symbol, "MN", "t",
     "noncanonical specialized generic type metadata for %0"},
    {Kind::NoncanonicalSpecializedGenericTypeMetadataCache, Role::symbol, "MJ", "s",
     "cache variable for noncanonical specialized generic type metadata for %0"},
    {Kind::CanonicalSpecializedGenericTypeMetadataAccessFunction, Role::symbol, "Mb", "t",
     "canonical specialized generic type metadata accessor for %0"},
    {Kind::CanonicalPrespecializedGenericTypeCachingOnceToken, Role::symbol, "Mz", "t",
     "flag for loading of canonical specialized generic type metadata for %0"},
    {Kind::NominalTypeDescriptor, Role::symbol, "Mn", "t", "nominal type descriptor for %0"},
    {Kind::NominalTypeDescriptorRecord, Role::symbol, "Hn", "t",
     "nominal type descriptor runtime record for %0"},
    {Kind::ProtocolDescriptor, Role::symbol, "Mp", "p", "protocol descriptor for %0"},
    {Kind::ProtocolDescriptorRecord, Role::symbol, "Hr", "p",
     "protocol descriptor runtime record for %0"},
    {Kind::ProtocolConformanceDescriptor, Role::symbol, "Mc", "C",
     "protocol conformance descriptor for %0"},
    {Kind::ProtocolConformanceDescriptorRecord, Role::symbol, "Hc", "C",
     "protocol conformance descriptor runtime record for %0"},
    {Kind::PropertyDescriptor, Role::symbol, "MV", "e", "property descriptor for %0"},
    {Kind::OpaqueTypeDescriptor, Role::symbol, "MQ", "s", "opaque type descriptor for %0"},
    {Kind::OpaqueTypeDescriptorRecord, Role::symbol, "Ho", "s",
     "opaque type descriptor runtime record for %0"},
    {Kind::ModuleDescriptor, Role::symbol, "MXM", "m", "module descriptor %0"},
    {Kind::ExtensionDescriptor, Role::symbol, "MXE", "c", "extension descriptor %0"},
    {Kind::AnonymousDescriptor, Role::symbol, "MXX", "c", "anonymous descriptor %0"},
    {Kind::ReflectionMetadataFieldDescriptor, Role::symbol, "MF", "t",
     "reflection metadata field descriptor %0"},
    {Kind::ReflectionMetadataBuiltinDescriptor, Role::symbol, "MB", "t",
     "reflection metadata builtin descriptor %0"},
    {Kind::ReflectionMetadataAssocTypeDescriptor, Role::symbol, "MA", "C",
     "reflection metadata associated type descriptor %0"},
    {Kind::ProtocolRequirementsBaseDescriptor, Role::symbol, "TL", "p",
     "protocol requirements base descriptor for %0"},
    {Kind::AssociatedTypeDescriptor, Role::symbol, "Tl", "a", "associated type descriptor for %0"},
    {Kind::DefaultAssociatedTypeMetadataAccessor, Role::symbol, "TM", "a",
     "default associated type metadata accessor for %0"},
    {Kind::AssociatedConformanceDescriptor, Role::symbol, "Tn", "tAp",
     "associated conformance descriptor for %0.%1: %2"},
    {Kind::DefaultAssociatedConformanceAccessor, Role::symbol, "TN", "tAp",
     "default associated conformance accessor for %0.%1: %2"},
    {Kind::BaseConformanceDescriptor, Role::symbol, "Tb", "tp",
     "base conformance descriptor for %0: %1"},
    {Kind::EnumCase, Role::symbol, "WC", "e", "enum case for %0"},
    // Witnesses
    {Kind::ValueWitnessTable, Role::symbol, "WV", "t", "value witness table for %0"},
    {Kind::ProtocolWitnessTable, Role::symbol, "WP", "C", "protocol witness table for %0"},
    {Kind::ProtocolWitnessTablePattern, Role::symbol, "Wp", "C",
     "protocol witness table pattern for %0"},
    {Kind::ProtocolWitnessTableAccessor, Role::symbol, "Wa", "C",
     "protocol witness table accessor for %0"},
    {Kind::GenericProtocolWitnessTable, Role::symbol, "WG", "C",
     "generic protocol witness table for %0"},
    {Kind::GenericProtocolWitnessTableInstantiationFunction, Role::symbol, "WI", "C",
     "instantiation function for generic protocol witness table for %0"},
    {Kind::LazyProtocolWitnessTableAccessor, Role::symbol, "Wl", "tC",
     "lazy protocol witness table accessor for type %0 and conformance %1"},
    {Kind::LazyProtocolWitnessTableCacheVariable, Role::symbol, "WL", "tC",
     "lazy protocol witness table cache variable for type %0 and conformance %1"},
    {Kind::BaseWitnessTableAccessor, Role::symbol, "Wb", "Ct",
     "base witness table accessor for %1 in %0"},
    {Kind::AssociatedTypeWitnessTableAccessor, Role::symbol, "WT", "CAt",
     "associated type witness table accessor for %1 : %2 in %0"},
    {Kind::AssociatedTypeMetadataAccessor, Role::symbol, "Wt", "Cn",
     "associated type metadata accessor for %1 in %0"},
    // Outlined operations
    {Kind::OutlinedCopy, Role::symbol, "WOy", "tg", "outlined copy of %0%G"},
    {Kind::OutlinedConsume, Role::symbol, "WOe", "tg", "outlined consume of %0%G"},
    {Kind::OutlinedRetain, Role::symbol, "WOr", "tg", "outlined retain of %0"},
    {Kind::OutlinedRelease, Role::symbol, "WOs", "tg", "outlined release of %0"},
    {Kind::OutlinedInitializeWithTake, Role::symbol, "WOb", "tg", "outlined init with take of %0"},
    {Kind::OutlinedInitializeWithCopy, Role::symbol, "WOc", "tg", "outlined init with copy of %0"},
    {Kind::OutlinedAssignWithTake, Role::symbol, "WOd", "tg", "outlined assign with take of %0"},
    {Kind::OutlinedAssignWithCopy, Role::symbol, "WOf", "tg", "outlined assign with copy of %0"},
    {Kind::OutlinedDestroy, Role::symbol, "WOh", "tg", "outlined destroy of %0"},
    {Kind::OutlinedInitializeWithTakeNoValueWitness, Role::symbol, "WOB", "tg",
     "outlined init with take of %0"},
    {Kind::OutlinedInitializeWithCopyNoValueWitness, Role::symbol, "WOC", "tg",
     "outlined init with copy of %0"},
    {Kind::OutlinedAssignWithTakeNoValueWitness, Role::symbol, "WOD", "tg",
     "outlined assign with take of %0"},
    {Kind::OutlinedAssignWithCopyNoValueWitness, Role::symbol, "WOF", "tg",
     "outlined assign with copy of %0"},
    {Kind::OutlinedDestroyNoValueWitness, Role::symbol, "WOH", "tg", "outlined destroy of %0"},
    {Kind::OutlinedEnumGetTag, Role::symbol, "WOg", "tg", "outlined enum get tag of %0"},
};

constexpr auto formsByKind = [] {
  std::array<const Form*, kindCount> table{};
  for (const Form& form : allForms) table[static_cast<std::size_t>(form.kind)] = &form;
  return table;
}();

}  // namespace

const Form* formOf(Kind kind) { return formsByKind[static_cast<std::size_t>(kind)]; }

const Form* formAt(std::string_view text) {
  static const auto byInitial = [] {
    std::array<std::vector<const Form*>, 256> table;
    for (const Form& form : allForms) {
      table[static_cast<unsigned char>(form.code.front())].push_back(&form);
    }
    return table;
  }();
  if (text.empty()) return nullptr;
  for (const Form* form : byInitial[static_cast<unsigned char>(text.front())]) {
    if (startsWithCode(text, form->code)) return form;
  }
  return nullptr;
}

}  // namespace wrtcheck::symbols
