// swiftc -O -c repro.swift
// Expected: it compiles
// Actual: 6.2.3 fails the assertion "!copy->isTakeOfSrc()" in foldBarrier

struct Step {
  var size: Float
}

func update<T>(_ value: inout T, next: @escaping (Step) -> T) {
  // The bug needs a ternary that folds to the parameter itself.
  value = true ? value : value
  value = next(Step(size: 5))
}
