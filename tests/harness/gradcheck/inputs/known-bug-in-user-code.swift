import _Differentiation
@differentiable(reverse)
func drag(_ v: Double) -> Double { v * (v > 0 ? v : -v) }
print(gradient(at: 3.0, of: drag))  // expected: 6.0
