"""A design from XFLR5, flow5 or OpenVSP, and how it becomes a bundle."""
