import _Differentiation
func stub<R>() -> R { fatalError() }
func f(x: [Float]) -> ((Float, Float), Float) { return stub() }
@derivative(of: f)
func g(x: [Float]) -> (value: ((Float, Float), Float), differential: (Array<Float>.TangentVector) -> ((Float, Float), Float)) { return stub() }
