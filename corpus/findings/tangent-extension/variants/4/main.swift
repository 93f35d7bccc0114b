import _Differentiation
struct S: Differentiable { var p: Float }
extension S.TangentVector { static var one: Int { 1 } }
func f(_ x: S) {}
