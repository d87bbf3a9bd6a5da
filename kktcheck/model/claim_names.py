"""What can be claimed."""

_FACTS_OF_A_POINT = ("feasible", "licq", "mfcq", "kkt", "sosc", "local_optimum", "global_optimum")
"""Each is answered by the report's `Finding` of the same name, except that `sosc` reads `sufficient`."""

OF_THE_PROBLEM = ("slater", "slater_refined", "convex")
"""These facts are the same at every point."""
FACTS = (*_FACTS_OF_A_POINT, *OF_THE_PROBLEM, "strong_duality")
"""These claims are answered yes or no."""
ABOUT_A_POINT = (*_FACTS_OF_A_POINT, "active_set", "verdict", "kind", "ray_test", "linearized_cone", "multipliers")
"""These claims refer to the problem's candidate, or else to the claimed solution."""
ABOUT_THE_DUAL = ("strong_duality", "dual_value", "dual_function")
CLAIMS = tuple(
    dict.fromkeys((*FACTS, *ABOUT_A_POINT, "solution", "optimal_value", "status", "kkt_points", *ABOUT_THE_DUAL))
)
