import _Differentiation
func stub<R>() -> R { fatalError() }
func f<Wrapped>(x: Optional<Wrapped>) -> [Float] { return stub() }
@derivative(of: f)
func g<Wrapped>(x: Optional<Wrapped>) -> (value: [Float], differential: (Optional<Float>.TangentVector) -> Array<Float>.TangentVector) where Wrapped == Float { return stub() }
