import _Differentiation
extension Double { mutating func f(_ x: Double, _ y: Double, _ z: Double?, _ a: Double) {} }
extension Double { @derivative(of: f) mutating func vjp1(_ x: Double, _ y: Double, _ z: Double?, _ a: Double) -> (value: (), pullback: (inout Double) -> (Double, Double, Optional<Double>.TangentVector, Double)) { (self.f(x, y, z, a), { dself in (.zero, .zero, .zero, .zero) }) } }
