import _Differentiation
public func f(_ x: Float) -> Float { 2 }
@derivative(of: f) public func vjp1(_ x: Float) -> (value: Float, pullback: (Float) -> Float) { (f(x), { seed1 in .zero }) }
