import _Differentiation
enum Failure: Error { case it }
@differentiable(reverse where U: Differentiable, U.TangentVector == Float, V: Differentiable) func f<T: Differentiable, U, V>(_ x: T, _ y: borrowing V, _ z: U) throws -> Float {
  let a: Float = 2.5
  return 5 * a
}
infix operator <%>
@differentiable(reverse where U: Differentiable, U.TangentVector == Float) @differentiable(reverse, wrt: y where U: Differentiable, U.TangentVector == Float) func <%> <T: Differentiable, U>(_ x: U, _ y: T) throws(Failure) -> Float { try! f(y, h(Optional<Float>.some(-3), y), k(x, y)) }
func h<T: Differentiable>(_ x: Float?, _ y: T) -> Float? { x }
@differentiable(reverse where U: Differentiable, U.TangentVector == Float) func k<T: Differentiable, U>(_ x: U, _ y: T) -> U { x }
func g<T: Differentiable>(_ x: T, _ y: Float?, _ z: Float) -> Float {
  var a = "text"
  if z < -1.75 { let b = false; return try! z <%> x }
  return z
}
do {
  let (value, d) = valueWithGradient(at: Optional<Float>.some(5), -1.5 as Float?, Float(4), of: { (x: Float?, y: Float?, z: Float) -> Float in g(x, y, z) })
  print(value, (d.0.value ?? .zero), (d.1.value ?? .zero), d.2)
}  // expected: 4.0 0.0 0.0 1.0
