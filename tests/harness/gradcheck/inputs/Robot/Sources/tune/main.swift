import Learning
import _Differentiation

let penalty = 0.25
var steps = 0

@differentiable(reverse)
func objective(_ x: Double) -> Double { temporalDifference(value: x, next: 1) + penalty * x }  // agrees

var x = 3.0
while true {
    x -= 0.1 * gradient(at: x, of: objective)
    steps += 1
}
