import _Differentiation
func stub<R>() -> R { fatalError() }
func f<T>(x: Float) -> [T] { return stub() }
@derivative(of: f)
func g<T>(x: Float) -> (value: [T], differential: (Float) -> Array<T>.TangentVector) where T == Double { return stub() }
