"""Hold the captions that both the report and the workbench show."""

OWN_SCALE = "Each chart has its own scale."
BANDS = (
    "The dark band holds half the sessions, and the light band nine in ten. An ended session keeps its last bankroll."
)
FINAL_BANKROLLS = (
    "The dotted line is the starting bankroll. Many small wins can hide a few large losses."
    " The last bar also holds the luckiest 0.2% of sessions."
)
STREAKS = "The share of sessions that met a streak at least this long. Pushes and hands sat out do not break one."
STAKES = "The share of sessions that staked at least this much on one hand."
LUCK_BAND = (
    "The band is what luck would give: at each point it holds 95% of the same strategy's results on fair shoes"
    " of the same lengths. An ordinary line may stray outside it for a while."
)
EXPECTED = (
    "Expected profit is what a system's bets are worth at each hand's exact odds, so the luck of this run is taken out."
    " The ± gives its 95% interval. The house edge is the expected loss, as a share of what is wagered."
)
WORTH = (
    "What the bets were worth is their mean result on fair cards; the rest of the total is luck. The house edge is that"
    " mean loss, as a share of what was wagered."
)
