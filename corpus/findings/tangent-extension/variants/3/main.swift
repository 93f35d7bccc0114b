import _Differentiation
protocol Marked {}
struct S: Differentiable { var p: Float }
extension S.TangentVector: Marked {}
func f(_ x: S) {}
