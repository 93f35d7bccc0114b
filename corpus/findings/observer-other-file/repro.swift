// awk '/^\/\/--- /{f=$2} f{print >f}' repro.swift && swiftc gauge.swift main.swift -o repro && ./repro
// Expected output: 1.0
// Actual: error: cannot differentiate functions that have not been marked '@differentiable' and that are defined in other files

//--- gauge.swift
import _Differentiation

struct Gauge: Differentiable {
  @differentiable(reverse)
  var level: Float {
    didSet {}
  }
}

//--- main.swift
import _Differentiation

func raisedLevel(_ amount: Float) -> Float {
  var gauge = Gauge(level: 1)
  gauge.level += amount
  return gauge.level
}

print(gradient(at: 2, of: raisedLevel))
