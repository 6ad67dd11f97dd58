"""What the elements of a generated case say. About one statement in eight breaks a guideline."""

import itertools


def _list(text):
    return [each.strip() for each in text.split(",")]


_WORDS = {
    "zone": _list(
        "left, right, front, rear, primary, standby, upper, lower, inlet, outlet, north, south,"
        "auxiliary, main, remote, local"
    ),
    "part": _list(
        "brake actuator, laser scanner, drive controller, battery monitor, steering unit, load"
        " sensor, door interlock, pressure valve, coolant pump, speed encoder, warning beacon,"
        " safety relay, hoist motor, limit switch, watchdog timer, bus gateway, power supply, tilt"
        " sensor, clamp cylinder, fire damper, light curtain, charging contact, radio link, horn"
    ),
    "acts": _list(
        "stops the drive, opens the contactor, reports a fault, holds the load, limits the speed,"
        "isolates the supply, vents the line, rejects the command, raises an alarm, locks the gate,"
        "enters its safe state, detects the obstacle"
    ),
    "event": _list(
        "a sensor dropout, an overcurrent, a loss of pressure, a corrupted message, a blocked path,"
        "a supply dip, a stuck contact, an emergency stop, a missed deadline, an overspeed,"
        "a broken cable, a rise in temperature"
    ),
    "mode": _list(
        "manual operation, automatic travel, charging, maintenance, start-up, shutdown, docking,"
        "degraded operation, cleaning, commissioning"
    ),
    "paper": _list(
        "Test report, Timing analysis, Inspection record, Fault injection log, Review record,"
        "Simulation summary, Type approval, Field trial report"
    ),
}
_GOOD = {
    "goal": [
        "The {zone} {part} {acts} within {n} ms of {event}, as requirement SR-{id} demands.",
        "Hazard H-{id}, {event} at the {zone} {part} during {mode}, is mitigated.",
        "During {mode}, {part} U{id} {acts} after {event}.",
        "Failure mode FM-{id} of the {zone} {part} is detected within {n} cycles.",
    ],
    "strategy": [
        "Argue over each failure mode of {part} U{id} in {mode}.",
        "Argue over the causes of {event} listed in fault tree FT-{id}.",
    ],
    "solution": [
        "{paper} R-{id} revision {r}, section {r}.{n}: the {zone} {part} under {event}.",
        "{paper} R-{id} version {r}, table {n}, for {mode}.",
    ],
    "context": ["Specification DS-{id} defines the {zone} {part} and its duty in {mode}."],
    "assumption": ["The {part} U{id} is inspected every {n} days, as agreed with the operator."],
    "justification": ["Analysis FA-{id} shows that {event} dominates the risk in {mode}."],
}
_POOR = {
    "goal": [
        "The {zone} {part} U{id} responds adequately to {event}.",
        "The {part} U{id} is safe and reliable in {mode}, because it {acts}.",
        "No failures of {part} U{id} were observed during {mode}.",
    ],
    "solution": ["{paper} on {part} U{id}.", "The latest {paper} R-{id} on the wiki."],
    "assumption": ["Nobody enters zone Z{id} during {mode}."],
}


class Sentences:
    def __init__(self, chance, first=1):
        self._chance, self._numbers = chance, itertools.count(first)

    def __call__(self, role):
        chance = self._chance
        forms = _POOR[role] if role in _POOR and chance.random() < 0.14 else _GOOD[role]
        words = {key: chance.choice(options) for key, options in _WORDS.items()}
        numbers = {"n": chance.randint(2, 500), "r": chance.randint(1, 9)}
        return chance.choice(forms).format(id=next(self._numbers), **words, **numbers)

    def evidence(self):
        number, version = next(self._numbers), self._chance.randint(1, 9)
        return {"location": f"reports/R-{number}.pdf", "version": str(version)}

    def terms(self, count):
        names = (f"{zone} {part}" for part in _WORDS["part"] for zone in _WORDS["zone"])
        return {name: f"The {name} of the plant." for name in itertools.islice(names, count)}
