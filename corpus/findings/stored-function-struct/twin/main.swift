import _Differentiation
public struct S<T: Differentiable>: Differentiable {
  public var p: T
  @noDerivative public var q: [@differentiable(reverse) (Float) -> Float]
}
public func f(_ x: S<S<Float>>) -> Float { 2 }
do {
  let d = gradient(at: S<S<Float>>(p: S<Float>(p: 6, q: [{ _ in 2 }]), q: [{ _ in 2 }]), of: f)
  print(d.p.p)
}  // expected: 0.0
