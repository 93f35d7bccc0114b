import _Differentiation
func f<T: Differentiable>(_ x: T??) -> T { x!! }
do {
  let d = gradient(at: Optional<Float?>.some(2), of: f)
  print(((d.value ?? .zero).value ?? .zero))
}  // expected: 1.0
