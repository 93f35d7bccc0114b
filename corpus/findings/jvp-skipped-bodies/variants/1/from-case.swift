import _Differentiation
func stub<R>() -> R { fatalError() }
func f(x: inout Float) {}
@derivative(of: f)
func g(x: inout Float) -> (value: Void, differential: (inout Float) -> Void) { return stub() }
