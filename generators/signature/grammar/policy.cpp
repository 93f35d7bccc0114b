#include "generators/signature/grammar/policy.h"

namespace wrtcheck::generators {
namespace {

TypePolicy campaignTypes() {
  using ast::Library;
  TypePolicy types;
  types.depth = 3;
  types.conforming = {
      {ConformingForm::Scalar, 90},   {ConformingForm::Vector, 6},
      {ConformingForm::Erased, 3},    {ConformingForm::Nominal, 34},
      {ConformingForm::Alias, 4},     {ConformingForm::Array, 14},
      {ConformingForm::Optional, 10}, {ConformingForm::Variable, 32, Feature::Generics},
      {ConformingForm::Tangent, 7}};
  types.plain = {{PlainForm::Scalar, 90},
                 {PlainForm::IntegerVector, 3},
                 {PlainForm::Nominal, 14},
                 {PlainForm::Alias, 4},
                 {PlainForm::Array, 12},
                 {PlainForm::Optional, 12},
                 {PlainForm::Conditional, 6, Feature::Generics},
                 {PlainForm::Collection, 10},
                 {PlainForm::Variable, 22, Feature::Generics},
                 {PlainForm::Existential, 6},
                 {PlainForm::Metatype, 4},
                 {PlainForm::Function, 5},
                 {PlainForm::DifferentiableFunction, 9, Feature::FunctionTypes},
                 {PlainForm::Tuple, 2, Feature::Tuples}};
  types.linear = {{LinearForm::Scalar, 70},
                  {LinearForm::Vector, 6},
                  {LinearForm::Additive, 8},
                  {LinearForm::Tangent, 8},
                  {LinearForm::Variable, 8, Feature::Generics}};
  types.scalars = {
      {Library::Float, 64}, {Library::Double, 30}, {Library::Float16, 3}, {Library::Float80, 3}};
  types.vectors = {{Library::SIMD2, 8}, {Library::SIMD3, 3},  {Library::SIMD4, 8},
                   {Library::SIMD8, 1}, {Library::SIMD16, 1}, {Library::SIMD32, 1},
                   {Library::SIMD64, 1}};
  types.erased = {{Library::AnyDifferentiable, 1}, {Library::AnyDerivative, 1}};
  types.plainScalars = {{Library::Int, 60},  {Library::String, 18}, {Library::Bool, 12},
                        {Library::UInt8, 3}, {Library::Any, 5},     {Library::Never, 1}};
  types.collections = {{Library::Dictionary, 4},   {Library::Set, 2},
                       {Library::ArraySlice, 2},   {Library::ContiguousArray, 2},
                       {Library::Result, 2},       {Library::Range, 1},
                       {Library::UnsafePointer, 1}};
  types.nominals = {{Nominal::Struct, 40},
                    {Nominal::AdditiveStruct, 10},
                    {Nominal::Class, 7, Feature::Classes},
                    {Nominal::FinalClass, 6, Feature::Classes},
                    {Nominal::Subclass, 2, Feature::Classes},
                    {Nominal::Enum, 5},
                    {Nominal::CustomTangent, 5},
                    {Nominal::Refining, 2},
                    {Nominal::Extended, 2},
                    {Nominal::Nested, 2},
                    {Nominal::Conditional, 12, Feature::Generics},
                    {Nominal::Constrained, 5, Feature::Generics},
                    {Nominal::Phantom, 2, Feature::Generics}};
  types.plainNominals = {{Nominal::PlainStruct, 10},
                         {Nominal::PlainEnum, 4},
                         {Nominal::PlainClass, 4, Feature::Classes},
                         {Nominal::Actor, 1, Feature::Actors}};
  types.fields = {{Field::None, 80},  {Field::Double, 4}, {Field::Array, 3}, {Field::Optional, 2},
                  {Field::Struct, 2}, {Field::Frozen, 3}, {Field::Count, 4}, {Field::Constant, 2}};
  types.tupleSizes = {{2, 170}, {3, 26}, {4, 3}, {0, 1}};
  types.tupleElements = {{Standing::Conforming, 184},
                         {Standing::Plain, 13, Feature::SignatureMistakes},
                         {Standing::Tuple, 3}};
  types.tupleLabels = percent(20);
  types.longhand = percent(10);
  types.genericAlias = percent(30, Feature::Generics);
  types.wholeProtocol = percent(50);
  return types;
}

GenericPolicy campaignGenerics() {
  GenericPolicy generics;
  generics.parameters = 3;
  generics.reuse = percent(60);
  generics.subjects = {
      {Subject::Parameter, 86}, {Subject::Element, 7}, {Subject::AssociatedType, 7}};
  generics.bounds = {{Bound::Differentiable, 62}, {Bound::Refined, 8},
                     {Bound::Composition, 6},     {Bound::OwnTangent, 7},
                     {Bound::FixedTangent, 3},    {Bound::Superclass, 4, Feature::Classes},
                     {Bound::SameType, 10}};
  generics.places = {
      {BoundPlace::WhereClause, 20}, {BoundPlace::Inline, 45}, {BoundPlace::Attribute, 35}};
  generics.plainBound = percent(25);
  return generics;
}

SignaturePolicy campaignSignatures() {
  using ast::Ownership;
  SignaturePolicy signatures;
  signatures.parameterCounts = {
      {1, 68}, {0, 10, Feature::SignatureMistakes}, {2, 68}, {3, 34}, {4, 12}, {5, 5}, {6, 2},
      {9, 1}};
  signatures.parameters = {
      {Standing::Conforming, 146}, {Standing::Plain, 51}, {Standing::Tuple, 3, Feature::Tuples}};
  signatures.forms = {{ParameterForm::Ordinary, 900},
                      {ParameterForm::Variadic, 18, Feature::Variadics},
                      {ParameterForm::Defaulted, 35, Feature::DefaultValues},
                      {ParameterForm::Unwrapped, 8},
                      {ParameterForm::Opaque, 14, Feature::Generics},
                      {ParameterForm::Autoclosure, 6},
                      {ParameterForm::Sending, 4, Feature::Ownership},
                      {ParameterForm::NoDerivative, 4},
                      {ParameterForm::Pack, 2, Feature::Variadics}};
  signatures.ownerships = {{Ownership::Default, 148},
                           {Ownership::Inout, 40, Feature::Inout},
                           {Ownership::Borrowing, 4, Feature::Ownership},
                           {Ownership::Consuming, 4, Feature::Ownership},
                           {Ownership::Shared, 2, Feature::Ownership},
                           {Ownership::Owned, 2, Feature::Ownership}};
  signatures.namings = {{Naming::Labelled, 60}, {Naming::Unlabelled, 24}, {Naming::Relabelled, 9},
                        {Naming::Foreign, 2},   {Naming::Unnamed, 4},     {Naming::LabelOnly, 1}};
  signatures.results = {{ResultForm::Conforming, 740},
                        {ResultForm::Void, 40, Feature::SignatureMistakes},
                        {ResultForm::Plain, 80, Feature::SignatureMistakes},
                        {ResultForm::Tuple, 110, Feature::Tuples},
                        {ResultForm::Unwrapped, 6},
                        {ResultForm::Opaque, 12, Feature::SignatureMistakes},
                        {ResultForm::Sending, 1, Feature::Ownership},
                        {ResultForm::DynamicSelf, 90, Feature::SignatureMistakes}};
  signatures.voidWhenMutating = percent(40);
  signatures.failing = {{Failing::No, 184},
                        {Failing::Throws, 11, Feature::Effects},
                        {Failing::TypedThrows, 3, Feature::Effects},
                        {Failing::Rethrows, 2, Feature::Effects}};
  signatures.async = percent(3, Feature::Effects);
  return signatures;
}

AttributePolicy campaignAttributes() {
  using ast::AttributeFault;
  using ast::Differentiability;
  AttributePolicy attributes;
  attributes.counts = {
      {1, 90}, {2, 8, Feature::SeveralAttributes}, {3, 2, Feature::SeveralAttributes}};
  attributes.kinds = {{Differentiability::Reverse, 1960},
                      {Differentiability::Linear, 30, Feature::Linear},
                      {Differentiability::Unspecified, 1, Feature::SyntaxFaults},
                      {Differentiability::Forward, 1, Feature::SyntaxFaults},
                      {Differentiability::Unknown, 1, Feature::SyntaxFaults}};
  attributes.faults = {{std::nullopt, 3000},
                       {AttributeFault::NotAParameter, 1, Feature::SyntaxFaults},
                       {AttributeFault::UnexpectedLabel, 1, Feature::SyntaxFaults},
                       {AttributeFault::CommaBeforeWhere, 1, Feature::SyntaxFaults},
                       {AttributeFault::EmptyWhere, 1, Feature::SyntaxFaults}};
  attributes.explicitWrt = percent(55);
  attributes.byIndex = percent(20);
  attributes.listConforming = percent(65);
  attributes.listPlain = percent(14, Feature::SignatureMistakes);
  attributes.listTuple = percent(30);
  attributes.listAbsentSelf = percent(3, Feature::SignatureMistakes);
  attributes.mistakes = {{WrtMistake::None, 84},
                         {WrtMistake::SelfLast, 5, Feature::SignatureMistakes},
                         {WrtMistake::UnknownName, 2, Feature::SignatureMistakes},
                         {WrtMistake::Label, 6, Feature::SignatureMistakes},
                         {WrtMistake::IndexPastEnd, 3, Feature::SignatureMistakes},
                         {WrtMistake::Reversed, 5, Feature::SignatureMistakes},
                         {WrtMistake::Repeated, 2, Feature::SignatureMistakes}};
  attributes.whereExtras = {{WhereExtra::None, 160},
                            {WhereExtra::Harmless, 14, Feature::Generics},
                            {WhereExtra::Forgotten, 20, Feature::SignatureMistakes},
                            {WhereExtra::Layout, 8, Feature::SignatureMistakes},
                            {WhereExtra::Concrete, 3, Feature::SignatureMistakes},
                            {WhereExtra::UndeclaredSubject, 2, Feature::SignatureMistakes},
                            {WhereExtra::UndeclaredBound, 2, Feature::SignatureMistakes}};
  return attributes;
}

MemberPolicy campaignMembers() {
  using ast::Access;
  MemberPolicy members;
  members.hosts = {{HostForm::Nominal, 74},
                   {HostForm::Library, 7},
                   {HostForm::Container, 7, Feature::Generics},
                   {HostForm::Protocol, 12, Feature::Generics}};
  members.nominals = {{Nominal::Struct, 60},
                      {Nominal::AdditiveStruct, 10},
                      {Nominal::Class, 16, Feature::Classes},
                      {Nominal::FinalClass, 14, Feature::Classes},
                      {Nominal::Subclass, 3, Feature::Classes},
                      {Nominal::Enum, 7},
                      {Nominal::CustomTangent, 6},
                      {Nominal::Refining, 2},
                      {Nominal::Extended, 2},
                      {Nominal::Nested, 2},
                      {Nominal::Conditional, 22, Feature::Generics},
                      {Nominal::Constrained, 8, Feature::Generics},
                      {Nominal::Phantom, 4, Feature::Generics},
                      {Nominal::PlainStruct, 18},
                      {Nominal::PlainEnum, 4},
                      {Nominal::PlainClass, 6, Feature::Classes},
                      {Nominal::Actor, 4, Feature::Actors}};
  members.protocols = {{ProtocolForm::Refined, 5},
                       {ProtocolForm::Marker, 3},
                       {ProtocolForm::Container, 2},
                       {ProtocolForm::Differentiable, 1}};
  members.containers = {{ast::Library::Array, 2}, {ast::Library::Optional, 1}};
  members.inBody = percent(5);
  members.boundHost = percent(75);
  members.receivers = {{Receiver::Instance, 110},
                       {Receiver::Mutating, 50, Feature::Inout},
                       {Receiver::Static, 30},
                       {Receiver::Class, 12},
                       {Receiver::Borrowing, 3, Feature::Ownership},
                       {Receiver::Consuming, 3, Feature::Ownership}};
  members.access = {{Access::Default, 88},
                    {Access::Public, 7, Feature::AccessLevels},
                    {Access::Internal, 1, Feature::AccessLevels},
                    {Access::FilePrivate, 2, Feature::AccessLevels},
                    {Access::Private, 2, Feature::AccessLevels}};
  members.failable = percent(10);
  members.mainActor = percent(2, Feature::Actors);
  members.finalMember = percent(15);
  members.genericOuter = percent(30, Feature::Generics);
  members.accessors = {{Accessors::Get, 80},    {Accessors::GetSet, 80}, {Accessors::GetModify, 5},
                       {Accessors::Read, 1},    {Accessors::Stored, 22}, {Accessors::Constant, 6},
                       {Accessors::Observed, 6}};
  members.spots = {{StorageSpot::Declaration, 62},
                   {StorageSpot::First, 14},
                   {StorageSpot::Last, 16},
                   {StorageSpot::Each, 8, Feature::SeveralAttributes},
                   {StorageSpot::DeclarationAndFirst, 4, Feature::SeveralAttributes}};
  members.oddSelfAccess = percent(7);
  members.wrongPlaces = {{WrongPlace::Global, 3},   {WrongPlace::Type, 2},
                         {WrongPlace::Alias, 1},    {WrongPlace::Extension, 1},
                         {WrongPlace::EnumCase, 1}, {WrongPlace::Deinit, 1, Feature::Classes}};
  return members;
}

InheritancePolicy campaignInheritance() {
  InheritancePolicy inheritance;
  inheritance.overridden = {{MemberKind::Method, 80},
                            {MemberKind::Property, 10, Feature::Properties},
                            {MemberKind::Subscript, 10, Feature::Subscripts}};
  inheritance.required = {{MemberKind::Method, 66},
                          {MemberKind::Initializer, 8, Feature::Initializers},
                          {MemberKind::Property, 14, Feature::Properties},
                          {MemberKind::Subscript, 12, Feature::Subscripts}};
  inheritance.heirs = {{Heir::RefiningProtocol, 25, Feature::Requirements},
                       {Heir::Subclass, 63, Feature::Classes},
                       {Heir::Grandchild, 12, Feature::Classes}};
  inheritance.restatements = {{Restatement::Same, 25},
                              {Restatement::None, 35},
                              {Restatement::Inferred, 15},
                              {Restatement::Fresh, 25}};
  inheritance.witnessPlaces = {
      {WitnessPlace::Nowhere, 25},           {WitnessPlace::TypeBody, 25},
      {WitnessPlace::Extension, 18},         {WitnessPlace::ApartFromConformance, 12},
      {WitnessPlace::BeforeConformance, 12}, {WitnessPlace::ProtocolExtension, 8}};
  inheritance.conformers = {{Nominal::Struct, 60},
                            {Nominal::AdditiveStruct, 5},
                            {Nominal::PlainStruct, 40},
                            {Nominal::FinalClass, 10, Feature::Classes},
                            {Nominal::Class, 10, Feature::Classes}};
  inheritance.conformingBase = percent(60);
  inheritance.associatedType = percent(20, Feature::Generics);
  inheritance.exported = percent(18, Feature::AccessLevels);
  inheritance.storedWitness = percent(40);
  inheritance.nonmutatingWitness = percent(4);
  return inheritance;
}

FunctionTypePolicy campaignFunctionTypes() {
  using ast::Convention;
  FunctionTypePolicy types;
  types.parameterCounts = {{1, 45}, {0, 3, Feature::SignatureMistakes}, {2, 34}, {3, 14}, {4, 4}};
  types.parameters = {
      {Standing::Conforming, 150}, {Standing::Plain, 46}, {Standing::Tuple, 4, Feature::Tuples}};
  types.forms = {{TypeParameterForm::Ordinary, 182},
                 {TypeParameterForm::Implied, 12, Feature::Generics},
                 {TypeParameterForm::Variadic, 3, Feature::Variadics},
                 {TypeParameterForm::Sending, 6, Feature::Ownership},
                 {TypeParameterForm::Isolated, 2, Feature::Actors},
                 {TypeParameterForm::Constant, 2},
                 {TypeParameterForm::Autoclosure, 3},
                 {TypeParameterForm::Misspelled, 2, Feature::SignatureMistakes}};
  types.excludeConforming = percent(14);
  types.excludePlain = percent(65);
  types.results = {{ResultForm::Conforming, 76},
                   {ResultForm::Void, 6, Feature::SignatureMistakes},
                   {ResultForm::Plain, 10, Feature::SignatureMistakes},
                   {ResultForm::Tuple, 8, Feature::Tuples}};
  types.linear = percent(10, Feature::Linear);
  types.notLinear = percent(30, Feature::SignatureMistakes);
  types.fromGeneric = percent(5);
  types.sendable = percent(8);
  types.sendingResult = percent(3, Feature::Ownership);
  types.repeated = percent(1, Feature::SignatureMistakes);
  types.isolations = {{ast::Isolation::None, 94},
                      {ast::Isolation::MainActor, 3, Feature::Actors},
                      {ast::Isolation::Erased, 3, Feature::Actors}};
  types.conventions = {{Convention::Default, 193},
                       {Convention::Swift, 3, Feature::Conventions},
                       {Convention::Thin, 1, Feature::Conventions},
                       {Convention::C, 2, Feature::Conventions},
                       {Convention::Block, 1, Feature::Conventions}};
  types.positions = {{TypePosition::Parameter, 30},
                     {TypePosition::EscapingParameter, 16},
                     {TypePosition::InoutParameter, 3, Feature::Inout},
                     {TypePosition::Autoclosure, 2},
                     {TypePosition::Result, 12},
                     {TypePosition::MethodParameter, 10, Feature::Methods},
                     {TypePosition::Alias, 10},
                     {TypePosition::Global, 4},
                     {TypePosition::Local, 5},
                     {TypePosition::Field, 6},
                     {TypePosition::Payload, 2}};
  types.wrappers = {{TypeWrapper::None, 82},    {TypeWrapper::Optional, 6},
                    {TypeWrapper::Array, 5},    {TypeWrapper::Tuple, 3, Feature::Tuples},
                    {TypeWrapper::Argument, 2}, {TypeWrapper::Returned, 2},
                    {TypeWrapper::Keyed, 2}};
  types.mistakes = {{TypeMistake::None, 93},
                    {TypeMistake::NoDerivativeResult, 2, Feature::MisplacedAttributes},
                    {TypeMistake::NoDerivativeElement, 1, Feature::MisplacedAttributes},
                    {TypeMistake::NoDerivativeInOrdinary, 2, Feature::MisplacedAttributes},
                    {TypeMistake::NotAFunction, 1, Feature::MisplacedAttributes},
                    {TypeMistake::OnAlias, 1, Feature::MisplacedAttributes}};
  return types;
}

ConversionPolicy campaignConversions() {
  ConversionPolicy conversions;
  conversions.operands = {{Operand::Value, 58},
                          {Operand::Closure, 12},
                          {Operand::Function, 16},
                          {Operand::StaticMethod, 4, Feature::Methods},
                          {Operand::BoundMethod, 4, Feature::Methods},
                          {Operand::Initializer, 3, Feature::Initializers},
                          {Operand::KeyPath, 3}};
  conversions.uses = {{OperandUse::Return, 60},
                      {OperandUse::Local, 28},
                      {OperandUse::DefaultArgument, 12, Feature::DefaultValues}};
  conversions.changes = {{TypeChange::None, 10},
                         {TypeChange::Plain, 32},
                         {TypeChange::OtherKind, 10, Feature::Linear},
                         {TypeChange::NoDerivative, 36},
                         {TypeChange::Throws, 4, Feature::Effects},
                         {TypeChange::Async, 3, Feature::Effects},
                         {TypeChange::Sendable, 4},
                         {TypeChange::Optional, 3},
                         {TypeChange::Any, 3}};
  conversions.overloads = {{TypeChange::Plain, 4},
                           {TypeChange::OtherKind, 1, Feature::Linear},
                           {TypeChange::NoDerivative, 6}};
  conversions.wrappers = {
      {TypeWrapper::None, 96}, {TypeWrapper::Optional, 2}, {TypeWrapper::Array, 2}};
  conversions.backwards = percent(50);
  conversions.nonEscaping = percent(10);
  conversions.attributedSource = percent(40);
  return conversions;
}

RegistrationPolicy campaignRegistrations() {
  using Mistake = DerivativeMistake;
  RegistrationPolicy registrations;
  registrations.originals = {{std::nullopt, 45},
                             {MemberKind::Method, 33, Feature::Methods},
                             {MemberKind::Initializer, 5, Feature::Initializers},
                             {MemberKind::Property, 9, Feature::Properties},
                             {MemberKind::Subscript, 8, Feature::Subscripts}};
  registrations.differential = percent(30);
  registrations.bothMaps = percent(8);
  registrations.attributedOriginal = percent(15);
  registrations.setter = percent(50);
  registrations.withLabels = percent(15);
  registrations.withBase = percent(10);
  registrations.mistakes = {{Mistake::None, 130},
                            {Mistake::NotAPair, 3},
                            {Mistake::ValueLabel, 3},
                            {Mistake::MapLabel, 3},
                            {Mistake::UnknownOriginal, 3},
                            {Mistake::OtherParameter, 5},
                            {Mistake::OtherMutation, 4},
                            {Mistake::Ambiguous, 3},
                            {Mistake::Requirement, 6},
                            {Mistake::StoredProperty, 20},
                            {Mistake::Coroutine, 14},
                            {Mistake::OtherMembership, 14},
                            {Mistake::OtherAccess, 8, Feature::AccessLevels},
                            {Mistake::OtherEffects, 1, Feature::Effects},
                            {Mistake::PlainResult, 4},
                            {Mistake::OtherMap, 5},
                            {Mistake::MissingTangent, 4},
                            {Mistake::ExtraTangent, 3},
                            {Mistake::ReversedTangents, 4},
                            {Mistake::MapModifier, 4},
                            {Mistake::Duplicate, 8}};
  registrations.transposed = {{std::nullopt, 6},
                              {Receiver::Instance, 3, Feature::Methods},
                              {Receiver::Static, 1, Feature::Methods}};
  registrations.transposedInput = percent(55);
  registrations.transposeMistakes = {{TransposeMistake::None, 110},
                                     {TransposeMistake::NoWrt, 12},
                                     {TransposeMistake::ByName, 2, Feature::SyntaxFaults},
                                     {TransposeMistake::NotLinear, 30},
                                     {TransposeMistake::OtherMembership, 40},
                                     {TransposeMistake::UnknownOriginal, 8},
                                     {TransposeMistake::OtherResult, 14},
                                     {TransposeMistake::MissingResult, 3}};
  return registrations;
}

template <class Option>
void keepFirst(Menu<Option>& menu) {
  menu.erase(menu.begin() + 1, menu.end());
}

}  // namespace

Policy::Policy()
    : topics{{Topic::Function, 440},
             {Topic::Method, 440, Feature::Methods},
             {Topic::Initializer, 90, Feature::Initializers},
             {Topic::Property, 100, Feature::Properties},
             {Topic::Subscript, 110, Feature::Subscripts},
             {Topic::LocalFunction, 30, Feature::LocalFunctions},
             {Topic::MisplacedAttribute, 12, Feature::MisplacedAttributes},
             {Topic::MissingImport, 1, Feature::MissingImport},
             {Topic::Override, 70, Feature::Overrides},
             {Topic::Requirement, 110, Feature::Requirements},
             {Topic::FunctionType, 230, Feature::FunctionTypes},
             {Topic::Conversion, 100, Feature::Conversions},
             {Topic::Overload, 14, Feature::Overloads},
             {Topic::Derivative, 210, Feature::Derivatives},
             {Topic::Transpose, 43, Feature::Transposes}},
      careful(percent(80)),
      types(campaignTypes()),
      generics(campaignGenerics()),
      signatures(campaignSignatures()),
      attributes(campaignAttributes()),
      members(campaignMembers()),
      inheritance(campaignInheritance()),
      functionTypes(campaignFunctionTypes()),
      conversions(campaignConversions()),
      registrations(campaignRegistrations()) {}

Policy smallPolicy() {
  Policy policy;
  for (const Feature feature : allFeatures()) policy.disabled.insert(feature);
  for (const Feature feature :
       {Feature::Methods, Feature::SignatureMistakes, Feature::Inout, Feature::Tuples}) {
    policy.disabled.erase(feature);
  }

  TypePolicy& types = policy.types;
  types.depth = 1;
  keepFirst(types.conforming);
  keepFirst(types.plain);
  keepFirst(types.scalars);
  keepFirst(types.plainScalars);
  keepFirst(types.fields);
  keepFirst(types.tupleSizes);
  types.tupleLabels = {};

  SignaturePolicy& signatures = policy.signatures;
  signatures.parameterCounts = {{0, 1}, {1, 1}, {2, 1}};
  signatures.parameters = {{Standing::Conforming, 1}, {Standing::Plain, 1}};
  signatures.results = {{ResultForm::Conforming, 1},
                        {ResultForm::Void, 1},
                        {ResultForm::Plain, 1},
                        {ResultForm::Tuple, 1}};
  signatures.voidWhenMutating = {};
  keepFirst(signatures.forms);
  keepFirst(signatures.namings);

  policy.attributes.byIndex = {};
  keepFirst(policy.attributes.mistakes);
  keepFirst(policy.attributes.whereExtras);

  keepFirst(policy.members.hosts);
  policy.members.nominals = {{Nominal::Struct, 1}, {Nominal::PlainStruct, 1}};
  policy.members.inBody = {};
  return policy;
}

}  // namespace wrtcheck::generators
