"""Handle money, which is whole cents inside the engine."""

MAX_AMOUNT = 10**12  # in a config
MAX_BANKROLL = 10**17  # cents, reached in play
PARTS_OF_A_CENT = 2**16  # what stakes are worth is counted in these, so that its sums are exact
UNLIMITED = 1 << 62  # stands for no limit on a count of hands, shoes or sessions
HUGE = 10**18  # cents: stands for any finite stake beyond every bankroll, and for "no maximum"
INFINITE = 2 * HUGE  # cents: a stake of infinity, which is over every maximum


class TooRich(Exception):
    """Raised when a session's money has outgrown what results can hold."""


def to_cents(amount: float) -> int:
    return round(amount * 100)
