import _Differentiation
struct S: Differentiable { var p: Float }
@differentiable(reverse) func g(_ x: inout S) throws -> Float {
  let y = x
  func f(_ z: inout S) throws -> Float { y.p }
  var a = y
  let b = try f(&a)
  return b
}
