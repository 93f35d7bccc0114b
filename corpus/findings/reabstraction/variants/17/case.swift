import _Differentiation
public protocol Container { associatedtype Item }
public struct Host<T: Container> where T.Item: Differentiable { public var p: @differentiable(reverse) (T.Item?, Float) -> Double }
