import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f() -> Float }
extension Float: P { func f() -> Float { var x = self; var y = 2; g(&y, &x); return x } }
func g(_ x: inout Int, _ y: inout Float) {}
