#pragma once

#include <cstddef>
#include <map>

#include "generators/choices/choices.h"
#include "model/program/feature.h"

namespace wrtcheck::generators::programs {

// In how many of a hundred cases something is done, where its feature is allowed.
using Percent = Weight;

// Each count from the first to the last is as likely.
struct Range {
  std::size_t least = 0;
  std::size_t most = 0;
};

// All weights and odds of the grammar. A Weight competes with the others of its struct.
struct Policy {
  // Drawing is cheap beside compiling, so each program tries a few times to have one feature. That
  // evens out features that need much else to come about.
  unsigned attemptsForFeature = 10;
  unsigned attemptsForValid = 2000;

  struct Budget {
    // Large programs are slow, and have more than one bug. But the compiler has paths for what no
    // longer fits into its small buffers.
    int productions = 110, productionsIfWide = 180;
    Range functions{1, 3};
    Range statements{1, 5};
    // A value that only a call can use gets one even beyond the budget, up to these.
    int extraFunctions = 2;
    std::size_t deepestExtraCall = 4;
  } budget;

  struct Whole {
    Percent usableFromInline = 60, filePrivate = 70;
    Percent mayFail = 40;
    Range firstNumber{0, 15};
  } whole;

  struct Probes {
    Percent builtin = 70, pullback = 90, withValue = 85, positiveSeed = 50, twice = 50;
    Percent wide = 40, driver = 50, scalarInput = 45, functionValue = 12;
    Range inputs{1, 3}, wideInputs{4, 9};
    Percent async = 90, differential = 90, compoundResult = 60, arithmetic = 60, move = 50,
            symbols = 70;
    Range steps{1, 2};
  } probes;

  struct PlainTypes {
    Weight integer = 4, boolean = 3, string = 3, array = 2, optional = 1;
  } plainTypes;

  struct Types {
    Weight outerScalar = 5, innerScalar = 14, inScope = 4, vector = 4, structure = 7, object = 9,
           array = 6, optional = 7, tuple = 9, enumeration = 6, function = 4;
    Percent nestedOptional = 40, otherScalar = 40, holdsFunction = 30;
  } types;

  struct Tuples {
    Range elements{2, 3}, manyElements{program::fewestOfMany, 2 * program::fewestOfMany};
    Percent wide = 30;
    Percent repeated = 35, nested = 15, mixed = 35;
  } tuples;

  struct FunctionTypes {
    Range parameters{1, 3};
    Percent nestedParameter = 30, scalarResult = 60, inout = 20, voidIfInout = 70;
    Percent excluded = 35, plainExcluded = 50;
  } functionTypes;

  struct Nominals {
    // Each costs the compiler more than the rest of a program does.
    std::size_t mostOfKind = 2;
    Percent another = 15, firstInField = 25;
    Percent subclassField = 70, subclassConstant = 75;
    Percent subclass = 60, finalClass = 40, finalClassIfHidden = 75, activePayload = 70;
    Percent generic = 50, conditional = 60, genericArray = 25;
    Percent customTangent = 60, tangentExtension = 40, explicitInit = 50, frozen = 50;
    Percent large = 70, customStorage = 50;
    Range fields{1, 2}, manyFields{program::fewestOfMany, 2 * program::fewestOfMany};
    std::size_t mostWithNoDerivative = 4;
    Percent noDerivative = 45, noDerivativeFunction = 20, noDerivativePlain = 60;
  } nominals;

  struct Paths {
    // What has not been used yet comes first, so that all the code matters.
    Weight unused = 12, varied = 2, constant = 1;
    Percent sum = 40, coalesce = 50, keyPath = 30, activeInteger = 50, skipAsIndex = 30;
  } paths;

  struct Integers {
    Weight literal = 2, path = 4, count = 4;
    Range counts{1, 3}, others{0, 2};
  } integers;

  struct Conditions {
    Weight scalar = 8, integer = 8, path = 12, both = 4, isNil = 2, twoIntegers = 1, typeTest = 12;
    Percent literalLast = 50;
  } conditions;

  struct Compounds {
    Percent thirdElement = 15, nil = 25, inject = 50, optionalInit = 50, subclass = 70;
    Percent constantPart = 10;
  } compounds;

  struct Constants {
    Weight literal = 4, path = 8, withoutDerivative = 3;
  } constants;

  struct Arithmetic {
    Weight scaled = 6, sum = 6, product = 4, quotient = 4, negation = 3, extremum = 4, fused = 3,
           withoutDerivative = 2, integerFactor = 2, math = 16, innerGradient = 8, cast = 30;
    Percent variedPoint = 60;
    Percent add = 70, minimum = 50;
  } arithmetic;

  struct Collections {
    Weight repeating = 3, concatenation = 3, map = 3, plainMap = 6, reduce = 1;
  } collections;

  struct Values {
    Weight outerPath = 300, innermostPath = 3000, conversion = 200, arithmetic = 500,
           compound = 500, function = 500, collection = 400, ternary = 200, call = 1200,
           repeatedCall = 150, superCall = 800, constant = 1;
    Percent leaveUnused = 5, anotherUnusedPart = 40;
  } values;

  struct Arguments {
    Weight path = 10, value = 5, scalar = 2, constant = 5, plain = 3, array = 8, tuple = 3,
           enumeration = 3, existential = 8, function = 9;
    Percent scalarConstant = 70, plainFunction = 30;
  } arguments;

  struct Tries {
    Weight plain = 12, forced = 3, optional = 2;
  } tries;

  struct Calls {
    Range arguments{1, 3}, manyArguments{program::fewestOfMany, 2 * program::fewestOfMany + 2};
    Percent wide = 40, receiver = 45, objectReceiver = 60, counter = 60, variadic = 60;
    Percent secondInout = 25, plainInout = 50, inoutLast = 25;
    Percent notWrt = 50, constantArgument = 30, subscript = 50, plainSubscript = 50;
  } calls;

  struct FunctionValues {
    Weight closure = 1, reference = 1;
    Percent narrowing = 25;
  } functionValues;

  struct Roles {
    Weight free = 6, infix = 8, local = 10, calledStatic = 4, referencedStatic = 10,
           boundMethod = 6, scalarInitializer = 2, initializer = 15;
    // Each of these is multiplied by one of the next three, for its receiver.
    Weight method = 5, callable = 2, property = 5, subscript = 3;
    Weight abstractHost = 40, nominalHost = 5, libraryHost = 1;
    Percent protocolExtension = 30, extension = 40;
  } roles;

  struct Signatures {
    Percent async = 70, throws = 50, typedThrows = 40, nonEscaping = 60, ownership = 50;
    Percent attribute = 45, undeclared = 40, secondAttribute = 60;
    Percent inlining = 65, dispatchedInlining = 50, defaultValue = 30, defaultFunction = 70;
  } signatures;

  struct Callees {
    Percent registration = 55, opaque = 75, attributeIfRegistered = 30, retroactive = 70;
    Percent recursion = 80, scaledInRecursion = 60, read = 60, modify = 60, unusedCapture = 50;
    Percent defaultWitness = 50, witnessBesideDefault = 35, witnessWithoutAttribute = 25;
    Percent overriding = 80;
  } callees;

  struct Generics {
    // The root has to make a number of its inputs, which it cannot if it knows nothing of them.
    Percent first = 65, firstOfRoot = 12;
    Weight declineForNext = 3;  // The divisor of those odds.
    Percent host = 75, laterParameter = 70, result = 75;
    Percent protocol = 65, associatedType = 75, attributeWhere = 50, sameType = 50;
    Percent tangentConstraint = 50, ownTangent = 50, itemConstraint = 60;
  } generics;

  struct Polynomials {
    std::size_t termsAlwaysKept = 3;
    Percent dropTerm = 40, product = 20, dropUpdate = 40, root = 10;
  } polynomials;

  struct Statements {
    Weight let = 10, var = 5, collection = 6, update = 10, updateOfNew = 4, tupleCall = 14,
           call = 8, mutatingCall = 14, setter = 12, plain = 3, box = 5, plainClosure = 5,
           ifElse = 6, guard = 4, assertion = 4, switchOnInteger = 4, exitFromLoop = 30,
           unwrapping = 5, eachLoop = 6, catching = 12, defer = 6, asyncLet = 12, forgetting = 20,
           failable = 12;
    Range ofRoot{0, 3}, ofCallee{0, 2};  // The root must not use up what its callees need.
    Percent newVariable = 20, tupleVariable = 50, plainTuple = 40, plainVar = 50;
    Percent destructuring = 50, unusedElement = 30, shallowResult = 50, scalarUse = 70;
  } statements;

  struct Updates {
    Weight assign = 5, add = 4, subtract = 1, multiply = 3, divide = 1, concatenate = 3, append = 5,
           swap = 4;
    Percent withUnused = 50, literalFactor = 50, voidCall = 70, discardedResult = 20;
  } updates;

  struct Exits {
    Weight returning = 2, breaking = 4, continuing = 4, throwing = 8;
  } exits;

  struct Unwrappings {
    Weight ifLet = 3, guardLet = 3, switching = 2;
  } unwrappings;

  struct Branches {
    Range integerArms{2, 3};
    Percent statement = 40, update = 85, emptyLast = 40, trap = 50, guardAssertion = 50;
    Percent loopCondition = 40, handler = 50;
  } branches;

  struct Mutations {
    Percent enclose = 25, loop = 50, variable = 40, splice = 40;
    Range statements{0, 1}, depth{0, 2};
    unsigned prunings = 4;
    std::size_t prunedExpressions = 50, mostExpressions = 110;
  } mutations;

  // In how many of a hundred swarms with its parent a feature is on. Most swarms lack most
  // families, so that a shallow bug in one does not hide the others.
  struct Swarm {
    using enum program::Feature;
    Percent other = 55, otherLimitation = 12;
    // clang-format off
    std::map<program::Feature, Percent> listed{
        {Calls, 92}, {Variables, 55}, {CompoundAssignment, 85}, {Attribute, 70}, {Branches, 30},
        {Loops, 35}, {Tuples, 30}, {Structs, 28}, {GenericType, 30}, {Subclass, 70}, {Override, 80},
        {Classes, 12}, {Enums, 5}, {Arrays, 25}, {Optionals, 22}, {Vectors, 7}, {Members, 40},
        {FunctionValues, 32}, {Generics, 35}, {Protocols, 16}, {Registration, 28}, {Throws, 13},
        {Inout, 45}, {Closure, 75}, {Reference, 75}, {FunctionParameter, 75}, {Method, 80},
        {Doubles, 25}, {Conversion, 20}, {Division, 15}, {Negation, 15}, {MinMax, 10}, {Fused, 8},
        {PlainInout, 25}, {WithoutDerivative, 20}, {AnyBox, 15}, {PlainValues, 35}, {Owned, 8},
        {Borrowing, 5}, {Consuming, 5}, {Variadic, 15}, {DefaultArgument, 25}, {Operator, 10},
        {LocalFunction, 22}, {OwnTangent, 20}, {ExplicitTangent, 20}, {AliasTangent, 15},
        {TangentMember, 4}, {TangentConformance, 4}, {Observer, 12}, {Wrapper, 12},
        {ExplicitInit, 25}, {Callable, 20}, {Chain, 25}, {Narrowing, 15}, {MutableCapture, 40},
        {PlainMap, 20}, {Pullback, 85}, {Trap, 30}, {LargeStruct, 15}, {SecondAttribute, 20},
        {Retroactive, 15}, {Recursion, 8}, {WholeModule, 30}, {Testing, 4}, {PullbackTwice, 20},
        {Builtin, 7}, {Wide, 18}, {Driver, 35}, {Optimized, 28}, {OptimizedForSize, 15},
        {DebugInfo, 10}, {Swift6, 14}, {Verify, 6}, {TwoFiles, 7}, {FilePrivate, 10},
        {Transparent, 5}, {NeverInline, 12}, {Exported, 22}, {UsableFromInline, 25},
        {Inlinable, 65}, {AlwaysEmit, 20}, {TwoModules, 30}, {Evolution, 30}, {SkipBodies, 35},
        {ActiveInteger, 5}, {Undeclared, 6}, {ActiveEnum, 50}, {Math, 8}, {NestedOptional, 25},
        {Failable, 20}, {InnerGradient, 10}, {Casts, 15}, {ClassTest, 30}, {CompoundResult, 20},
        {TangentArithmetic, 12}, {Move, 10}, {Tbd, 20}, {Interface, 25}, {MergeModules, 20},
        {HasSymbol, 25}, {AssociatedType, 70}, {AssociatedWhere, 70}, {PrimaryAssociated, 70}, {AsyncLet, 35},
        // These two are experimental, and fail too often for more.
        {Async, 3}, {ForwardMode, 3}};
    // clang-format on
  } swarm;
};

[[nodiscard]] const Policy& defaultPolicy();

}  // namespace wrtcheck::generators::programs
