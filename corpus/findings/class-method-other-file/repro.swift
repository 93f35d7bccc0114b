// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc model.swift main.swift -o main && ./main
// Expected output: 0.0 1.0
// Actual: the program dies of SIGSEGV

//--- model.swift
import _Differentiation

class Model: Differentiable {
  @differentiable(reverse)
  var weight: Float = 5

  @differentiable(reverse)
  var bias: Float = 4
}

//--- main.swift
import _Differentiation

let tangent = gradient(at: Model()) { $0.bias }
print(tangent.weight, tangent.bias)
