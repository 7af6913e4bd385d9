"""A field's looks: ground, trees and sky."""
