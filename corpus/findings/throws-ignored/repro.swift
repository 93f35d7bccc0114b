import _Differentiation
func stub<R>() -> R { fatalError() }
func f(x: inout Float) {}
@derivative(of: f)
func g(x: inout Float) throws -> (value: Void, pullback: (inout Float) -> Void) { return stub() }
