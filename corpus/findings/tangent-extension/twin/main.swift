import _Differentiation
struct S: Differentiable {
  var p: Float
  struct TangentVector: Differentiable, AdditiveArithmetic { var p: Float }
  mutating func move(by offset: TangentVector) { p += offset.p }
}
extension S.TangentVector { static var one: Int { 1 } }
func f(_ x: S) {}
