import _Differentiation
func stub<R>() -> R { fatalError() }
func f() {}
@derivative(of: f)
func g() throws -> (value: Void, differential: Float) { return stub() }
