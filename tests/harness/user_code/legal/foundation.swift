import _Differentiation
import Foundation
@differentiable(reverse) func age(_ t: TimeInterval, since d: Date, id: UUID) -> Double { t }
struct Point: Differentiable, CustomNSError, Codable { @differentiable(reverse) var x: Double }
@derivative(of: atan2(_:_:)) public func vjpAtan2(y: Double, x: Double) -> (value: Double, pullback: (Double) -> (Double, Double)) { fatalError() }
final class Node: NSObject, Differentiable { var w: Float = 0; @differentiable(reverse) func f(_ x: Float) -> Float { x * w } }
