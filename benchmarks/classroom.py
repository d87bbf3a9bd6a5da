"""Generates a class with known marks: five problems, nine claims each, many spellings, and some spoilt files."""

import math
import random
from collections.abc import Callable
from pathlib import Path

Spell = Callable[[random.Random, bool], str]
"""Writes a right answer, or a wrong one."""

RIGHT_SHARE = 0.75


def choice(right: list[str], wrong: list[str]) -> Spell:
    return lambda draw, correct: draw.choice(right if correct else wrong)


def fact(holds: bool) -> Spell:
    words = ["yes", "true", "Yes", "TRUE", "'yes'"], ["no", "false", "NO", "False", '"no"']
    return choice(words[not holds], words[holds])


def number(value: float, *exact: str) -> Spell:
    def spell(draw: random.Random, correct: bool) -> str:
        if correct:
            return draw.choice(exact) if draw.random() < 0.5 else f"{value:#.{draw.randint(3, 9)}g}"
        wrong = value + draw.choice((-1, 1)) * draw.randint(1, 20) / 10
        return f"{draw.choice(exact)} + 1/{draw.randint(2, 9)}" if draw.random() < 0.3 else f"{wrong:.3f}"

    return spell


def parts(forms: list[str], *spells: Spell) -> Spell:
    """A wrong answer has one wrong part."""

    def spell(draw: random.Random, correct: bool) -> str:
        spoilt = -1 if correct else draw.randrange(len(spells))
        return draw.choice(forms).format(*(part(draw, i != spoilt) for i, part in enumerate(spells)))

    return spell


def point(x: Spell, y: Spell) -> Spell:
    return parts(["{{x: {0}, y: {1}}}", "{{y: {1}, x: {0}}}", "[{0}, {1}]", "({0}, {1})", "x={0}, y={1}"], x, y)


def multiplier(name: str, value: Spell) -> Spell:
    return parts([f"{{{{{name}: {{}}}}}}", f"{name} = {{}}", f"\n      {name}: {{}}"], value)


def corner_multipliers(draw: random.Random, correct: bool) -> str:
    t = draw.randint(0, 12)
    return f"{{sign: [1 - {t}/12, {12 - t}/12], total: {t + (not correct)}/12}}"


ZERO = number(0, "0", "1 - 1")
CORNER = number(-math.sqrt(0.5), "-sqrt(2)/2", "-1/sqrt(2)", "−√2/2", "-cos(pi/4)", "-sqrt(0.5)")
ATTAINED = choice(["attained", "Attained"], ["unbounded", "not attained", "infeasible"])
STRICT = choice(["YES", "yes"], ["NO", "maybe"])
POLES = ["(0, 1)", "(0, -1)", "(2, 0)", "(-2, 0)"]
PROBLEMS: dict[str, tuple[str, dict[str, Spell]]] = {
    "disk": (
        "{minimize: x + y, constraints: {disk: x^2 + y^2 <= 1, wall: x >= -2}}",
        {
            "solution": point(CORNER, CORNER),
            "optimal_value": number(-math.sqrt(2), "-sqrt(2)", "-2/sqrt(2)", "-2^(1/2)"),
            "status": ATTAINED,
            "multipliers": multiplier("disk", number(math.sqrt(0.5), "sqrt(2)/2", "1/√2")),
            "active_set": choice(["[disk]", "disk", "{disk}"], ["[]", "[disk, wall]", "wall"]),
            "kkt_points": parts(["[[{}, {}]]", "[{{x: {}, y: {}}}]"], CORNER, CORNER),
            **dict.fromkeys(("licq", "convex", "slater"), fact(True)),
        },
    ),
    "fence": (
        "{maximize: x*y, constraints: {length: x + 2y = 8, left: x >= 0, low: y >= 0}, candidate: {x: 4, y: 2}}",
        {
            "active_set": choice(["[]", "None", "[length]"], ["[left]", "left, low"]),
            "multipliers": multiplier("length", number(2, "2", "4/2", "sqrt(4)")),
            "verdict": STRICT,
            "kind": choice(["maximum", "local maximum", "Max"], ["minimum", "saddle point"]),
            "convex": fact(False),
            **dict.fromkeys(("feasible", "kkt", "licq", "sosc"), fact(True)),
        },
    ),
    "ellipse": (
        "{minimize: x^2 + y^2, constraints: {curve: x^2 + 4y^2 = 4}}",
        {
            "solution": point(ZERO, choice(["1", "-1", "1.000", "-1.00", "cos(pi)"], ["1/2", "0.9", "-2", "0"])),
            "kkt_points": lambda draw, correct: ", ".join(draw.sample(POLES, 4 if correct else draw.randint(1, 3))),
            "optimal_value": number(1, "1", "exp(0)"),
            "status": ATTAINED,
            "multipliers": multiplier("curve", number(-0.25, "-1/4", "-¼")),
            "verdict": STRICT,
            "convex": fact(False),
            **dict.fromkeys(("sosc", "mfcq"), fact(True)),
        },
    ),
    "corner": (
        "\n      minimize: x + y\n      constraints:\n        - sign: x, y >= 0\n        - total: x + y >= 0"
        "\n      candidate: [0, 0]",
        {
            "multipliers": corner_multipliers,
            "active_set": choice(["[sign, total]", "[total, sign[1], sign[2]]"], ["[sign]", "[total]", "∅"]),
            "linearized_cone": choice(
                ["{rays: [[1, 0], [0, 1]]}", "{rays: [(0, 2), (1, 1), (3, 0)], lineality: []}"],
                ["{rays: [[1, 0]]}", "{rays: [[0, 1]], lineality: [[1, 0]]}", "{0}"],
            ),
            "optimal_value": ZERO,
            "verdict": STRICT,
            "licq": fact(False),
            **dict.fromkeys(("mfcq", "slater", "global_optimum"), fact(True)),
        },
    ),
    "entropy": (
        "{variables: {p: vector(3)}, minimize: sum(p*log(p)), constraints: {mass: sum(p) = 1}, candidate: ones(3)/3}",
        {
            "solution": parts(["{{p: [{}, {}, {}]}}", "[{}, {}, {}]"], *[number(1 / 3, "1/3", "⅓")] * 3),
            "optimal_value": number(-math.log(3), "-log(3)", "ln(1/3)", "-log(9)/2"),
            "multipliers": multiplier("mass", number(math.log(3) - 1, "log(3) - 1", "log(3/e)")),
            "status": ATTAINED,
            "kind": choice(["minimum", "local min"], ["maximum", "neither"]),
            **dict.fromkeys(("convex", "kkt", "local_optimum", "licq"), fact(True)),
        },
    ),
}
ON_SOLUTION = {"disk": ("multipliers", "active_set", "licq"), "ellipse": ("multipliers", "verdict", "sosc", "mfcq")}
SPOILT = [b"", b"\xff\xfe\x00a\x00n", b"See the attached scan.", b"answers: " + b"[" * 10_000, b"#" * 2_000_000]
TYPOS = ["{x: (1, y: 2}", "1 +* 2", "[1, 2", "perhaps?"]

Expected = dict[tuple[str, str], str]


def assignment() -> str:
    lines = ["title: Generated", "problems:"]
    for name, (problem, claims) in PROBLEMS.items():
        points = ", ".join(f"{claim}: 1" for claim in claims)
        lines += [f"  {name}:", f"    problem: {problem}", f"    points: {{{points}}}"]
    return "\n".join(lines)


def submission(draw: random.Random) -> tuple[bytes, Expected]:
    lines, expected = ["answers:"], {}
    for name, (_, claims) in PROBLEMS.items():
        lines.append(f"  {name}:")
        for claim, spell in claims.items():
            luck, correct = draw.random(), draw.random() < RIGHT_SHARE
            if luck < 0.02:
                text, status = "", "missing"
            elif luck < 0.025:
                text, status = draw.choice(TYPOS), "invalid"
            else:
                grounded = claim not in ON_SOLUTION.get(name, ()) or expected[name, "solution"] == "right"
                text, status = spell(draw, correct), "right" if correct and grounded else "wrong"
            lines.append(f"    {claim}: {text}")
            expected[name, claim] = status
    return draw.choice(["\n", "\r\n"]).join(lines).encode(), expected


def write_class(folder: Path, students: int, seed: int) -> dict[str, Expected]:
    draw, marks = random.Random(seed), {}
    (folder / "class").mkdir(parents=True)
    (folder / "assignment.yaml").write_text(assignment(), encoding="utf-8")
    for index in range(students):
        student = f"s{index + 1:03}"
        content, marks[student] = submission(draw)
        if index % 200 == 7:
            content, marks[student] = SPOILT[index // 200 % len(SPOILT)], dict.fromkeys(marks[student], "invalid")
        (folder / "class" / f"{student}.yaml").write_bytes(content)
    return marks


def faults(expected: dict[str, Expected], report: dict) -> list[str]:
    """The marks in the JSON of `grade` that are not the planted ones."""
    graded = {one["student"]: one["answers"] for one in report["submissions"]}
    return [
        f"{student} {problem} {claim}: {mark['answer']} is {status}, not {mark['status']}"
        for student, marks in expected.items()
        for (problem, claim), status in marks.items()
        if (mark := graded[student][problem][claim])["status"] != status
    ]
