import _Differentiation
func cube(_ x: Double) -> Double { x * x * x }
@derivative(of: cube)
func vjpCube(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (cube(x), { $0 * 2 * x * x }) }
print(gradient(at: 2.0, of: cube))  // expected: 12.0
