"""Input validation and optimised numerics. Nothing here imports the rest of the package."""
