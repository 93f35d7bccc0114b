import _Differentiation
protocol P: Differentiable { func f(_ x: consuming Self) }
extension Float: P { func f(_ x: consuming Float) { if true && ((copy x) < 2) {} } }
