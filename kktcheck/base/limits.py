"""How much input is read. Each limit sits well above real use, and is tested before the work that it bounds."""

FILE_BYTES = 32_000_000
"""This limits the size of a problem file, or of a CSV file."""

TOKENS = 2_500_000
"""This limits the names, numbers and signs of a YAML file, which take objects of their own.

A row of numbers counts as two.
"""

NESTING = 100
"""This limits the levels of brackets, of operations in one expression, and of YAML collections."""

ALIASED_CHARACTERS = 1_000_000
"""This limits the text that all YAML aliases of a file repeat."""

DIGITS = 4_000
"""This limits the digits of a numerator or a denominator, and the decimal exponent of any other constant."""

SHORT_DIGITS = 40
TOTAL_DIGITS = 200_000_000
"""This limits the digits of all the numbers that a problem works out and that are longer than `SHORT_DIGITS`."""

EXPONENT = 10_000
"""This limits the size of a constant exponent, unless the base is rational."""

ROOT_DEGREE = 1_000
"""This limits the degree of the polynomial in `root`."""

VARIABLES = 100_000
"""This limits the scalar unknowns."""

PARAMETERS = 50
"""This limits the symbolic parameters."""

ENTRIES = 4_000_000
"""This limits the entries of one array, the nonzeros of a sparse one, and the terms of a product with a
rational factor.
"""

LOOP_ENTRIES = 16_000_000
"""This limits the entries of all the items of one loop, which are held together."""

CSV_LINES = 4_100_000
"""This limits the lines of a CSV file: a column of `ENTRIES` numbers, with room for titles."""

TERMS = 1_000_000
"""This limits the steps of all loops, and the terms that array operations on variables spell out."""

SYMBOLIC_MATRIX = 6
"""This limits the rows of a matrix under `det` or `inv`, unless its entries are rational."""

DEFINITE_MATRIX = 30
"""This limits the rows of a matrix under `det` or `inv` that `domain` declares positive definite."""

LOEWNER_MATRIX = 200
"""This limits the rows of a matrix under `<<` or `>>`."""

RATIONAL_MATRIX = 1_000
"""This limits the rows of a rational matrix under `det`, `inv` or `sqrtm`."""

EIGENVALUES = 30
"""This limits the different eigenvalues of a matrix under `sqrtm`, unless it is diagonal."""

POINTS = 1_000
"""This limits the candidates in one file, and likewise the directions."""

ORDER = 100
"""This limits the order of derivatives that may be asked for."""

CLAIM_DIGITS = 100
"""This limits the significant digits that a problem may ask of a claim."""

WITNESS_DIGITS = 100_000
"""This limits the digits of a fraction in a certificate, which elimination makes longer than any in the problem."""

SUBMISSION_BYTES = 250_000
"""This limits the size of a student's file."""

SCORE = 1_000_000
"""This limits the points for one claim."""
