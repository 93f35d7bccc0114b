#include "generators/grammar/policy.h"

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
  types.tupleElements = {{Standing::Conforming, 184}, {Standing::Plain, 13}, {Standing::Tuple, 3}};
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
  signatures.parameterCounts = {{1, 68}, {0, 10}, {2, 68}, {3, 34},
                                {4, 12}, {5, 5},  {6, 2},  {9, 1}};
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
  signatures.namings = {{Naming::Labelled, 60},
                        {Naming::Unlabelled, 24},
                        {Naming::Relabelled, 11},
                        {Naming::Unnamed, 4},
                        {Naming::LabelOnly, 1}};
  signatures.results = {{ResultForm::Conforming, 740},
                        {ResultForm::Void, 40},
                        {ResultForm::Plain, 80},
                        {ResultForm::Tuple, 110, Feature::Tuples},
                        {ResultForm::Unwrapped, 6},
                        {ResultForm::Opaque, 12},
                        {ResultForm::Sending, 1, Feature::Ownership},
                        {ResultForm::DynamicSelf, 90, Feature::Classes}};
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
  attributes.listPlain = percent(14);
  attributes.listTuple = percent(30);
  attributes.listAbsentSelf = percent(3);
  attributes.mistakes = {{WrtMistake::None, 84},        {WrtMistake::SelfLast, 5},
                         {WrtMistake::UnknownName, 2},  {WrtMistake::Label, 6},
                         {WrtMistake::IndexPastEnd, 3}, {WrtMistake::Reversed, 5},
                         {WrtMistake::Repeated, 2}};
  attributes.whereExtras = {{WhereExtra::None, 160},
                            {WhereExtra::Harmless, 14, Feature::Generics},
                            {WhereExtra::Forgotten, 20, Feature::Generics},
                            {WhereExtra::Layout, 8, Feature::Generics},
                            {WhereExtra::Concrete, 3, Feature::Generics}};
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
  return members;
}

template <class Option>
void keepFirst(Menu<Option>& menu) {
  menu.erase(menu.begin() + 1, menu.end());
}

}  // namespace

Policy::Policy()
    : topics{{Topic::Function, 220},
             {Topic::Method, 220, Feature::Methods},
             {Topic::Initializer, 45, Feature::Initializers},
             {Topic::LocalFunction, 15, Feature::LocalFunctions}},
      missingImport(oneIn(2000, Feature::MissingImport)),
      types(campaignTypes()),
      generics(campaignGenerics()),
      signatures(campaignSignatures()),
      attributes(campaignAttributes()),
      members(campaignMembers()) {}

Policy smallPolicy() {
  Policy policy;
  for (const Feature feature : allFeatures()) policy.disabled.insert(feature);
  for (const Feature feature : {Feature::Methods, Feature::Inout, Feature::Tuples}) {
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

  keepFirst(policy.members.hosts);
  policy.members.nominals = {{Nominal::Struct, 1}, {Nominal::PlainStruct, 1}};
  policy.members.inBody = {};
  return policy;
}

}  // namespace wrtcheck::generators
