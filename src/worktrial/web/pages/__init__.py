"""The company's operations as pages. They only parse and render."""
