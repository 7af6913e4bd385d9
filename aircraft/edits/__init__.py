"""Changes to an aircraft. Each takes a bundle's JSON and gives new JSON, leaving the old alone.

The JSON that goes in must be a valid bundle, unless the function says otherwise. What comes out
may not be, as with a negative span: `checked` says so. A change that can't be made at all raises
`InputError`.
"""
