import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func f<T: Differentiable>(_ x: inout T, _ y: @escaping @differentiable(reverse) (S) -> T) {
  let z = true ? x : x
  x = z
  x = y(S(p: 5))
}
