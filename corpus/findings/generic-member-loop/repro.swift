// swiftc -O repro.swift && ./repro
// Expected output: 1.0
// Actual: the program dies of a segmentation fault

import _Differentiation

struct Pipeline<Stage> {
  func run<Value: Differentiable>(_ input: Value) -> Value {
    for _ in 0..<2 {}
    return input
  }
}

func output(_ x: Float) -> Float {
  Pipeline<Int>().run(x)
}

print(gradient(at: 2, of: output))
