import _Differentiation
import lib
public func g<T: P>(_ x: T) -> T { x.f() }
print(gradient(at: Float(2), of: g))  // expected: 0.0
