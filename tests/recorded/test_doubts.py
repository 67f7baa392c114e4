"""Files that are easy to misread: each is read right, or it asks, and one of the answers reads it right."""

import json
import random
import re
import shlex
from datetime import datetime, timedelta
from itertools import groupby, zip_longest
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from helpers import lab, quietly, run, write
from recorded_files import LAYOUTS, answers, letters_of, shoes_in

from baccarat_lab import ConfigError, DataError, backtest, read_recorded

SHOES = ["".join(random.Random(size).choices("BBBBPPPPT", k=size)) for size in (60, 64, 56)]
ALL = "".join(SHOES)
HANDS = [(shoe, hand, winner) for shoe, letters in enumerate(SHOES, 1) for hand, winner in enumerate(letters, 1)]


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]).lstrip("\n")


def timed(written="%F %T", hour=20, days=0):
    """Rows of time, shoe and winner, a minute apart, with `days` between shoes."""
    start = datetime(2030, 3, 15, hour, 0, 7)
    return [
        [format(start + timedelta(days=days * (shoe - 1), minutes=at), written), shoe, winner]
        for at, (shoe, _, winner) in enumerate(HANDS)
    ]


def changed(rows, at, column, value):
    return [
        [value if (row, one) == (at, column) else cell for one, cell in enumerate(cells)]
        for row, cells in enumerate(rows)
    ]


def streaks(shoe):
    return ["".join(run) for _, run in groupby(shoe)]


def cards_left():
    return [(winner, 416 - 5 * hand + hand % 2) for _, hand, winner in HANDS]


TIMED = [(*row, hand) for row, (_, hand, _) in zip(timed(), HANDS, strict=True)]
BY_SHOE_BACKWARDS = sorted(timed(days=2), key=lambda row: -row[1])
SPELLINGS = [
    *('"%B %d, %Y %T"', '"%a, %d %b %Y %T GMT"', "%Y年%m月%d日 %T", "%d.%m.%Y %H.%M.%S", "%m-%d %T"),
    *("%F %I:%M %p EST", "%a %b %d %T %Y", "%H:%M %d/%m/%Y", "%d MAR %Y %T", "%FT%T.5+05:30"),
]

# A file's text, and its true shoes.
READ = {
    "six lines of eighty": ("\n".join(",".join(random.Random(at).choices("BPT", k=80)) for at in range(6)), None),
    "twenty lines of sixty": ("\n".join(" ".join(random.Random(at).choices("BPT", k=60)) for at in range(20)), None),
    "pasted twice": ("\n".join([*SHOES, "BP"] * 2), [*SHOES, "BP"]),
    "a hand a line, pasted twice": ("\n".join(ALL * 2), [ALL]),
    "a table pasted twice": (csv("shoe,winner", [row[::2] for row in HANDS] * 2), SHOES),
    "exports that overlap": (csv("time,shoe,winner,hand", TIMED[:70] + TIMED[65:]), SHOES),
    "an overlap across two shoes": (csv("hand,winner", [row[1:] for row in HANDS[:70] + HANDS[45:]]), SHOES),
    "an overlap of ids": (csv("id,winner", [*enumerate(ALL)][:90] + [*enumerate(ALL)][65:]), [ALL]),
    "numbered lines under captions": (
        "\n".join(f"{f'Shoe {shoe}{chr(10)}' * (hand == 1)}Hand {hand}: {winner} wins" for shoe, hand, winner in HANDS),
        SHOES,
    ),
    "a frame by columns, with its own name for the winners": (
        pd.DataFrame(HANDS, columns=["shoe", "hand", "BPT"]).to_json(),
        SHOES,
    ),
    "a shoe pasted five times": ("\n".join(SHOES[0] * 5), SHOES[:1]),
    "a row for each bet": (
        csv("shoe,hand,winner,bet", [(*row, bet) for row in HANDS for bet in "BT"[: 1 + (row[1] % 5 == 0)]]),
        SHOES,
    ),
    "a colon after each date": ("\n".join(f"2030-03-1{at}: {shoe}" for at, shoe in enumerate(SHOES)), SHOES),
    "hands that run across": (csv("", [("Hand", *range(1, 61)), ("Winner", *SHOES[0])]), SHOES[:1]),
    "columns from the newest shoe": (csv("Shoe 3,Shoe 2,Shoe 1", zip_longest(*SHOES[::-1], fillvalue="")), SHOES),
    "falling times as keys": (json.dumps({t: {"winner": w} for t, _, w in timed()[59::-1]}), SHOES[:1]),
    "a row logged twice": (csv("shoe,hand,winner", [*HANDS[:9], *HANDS[8:]]), SHOES),
    "lines that overlap": (f"{SHOES[0][:45]}\n{SHOES[0][15:]}\n{SHOES[1]}", SHOES[:2]),
    "snapshots": ("\n".join(shoe[:end] for shoe in SHOES for end in range(1, len(shoe) + 1)), SHOES),
    "snapshots in JSON": ("\n".join(json.dumps({"s": {"board": ALL[:end]}}) for end in range(20, 26)), [ALL[:25]]),
    "snapshots under a name": (csv("shoe,results", [(1, ALL[:end]) for end in range(3, 30)]), [ALL[:29]]),
    "cards left": (csv("winner,cards_left", cards_left()), SHOES),
    "cards left by another name": (csv("winner,x", cards_left()), SHOES),
    "a falling balance": (csv("winner,balance", [(winner, 900 - at) for at, winner in enumerate(ALL)]), [ALL]),
    "a countdown beside hand numbers": (csv("hand,winner,x", [(*row[1:], 99 - row[1]) for row in HANDS]), SHOES),
    "falling shoe names with rising times": (csv("time,shoe,winner", [(t, 9 - s, w) for t, s, w in timed()]), SHOES),
    "totals at the right": ("Results\n,1,2,3,4,5,P,B,T\n1,B,P,P,B,T,2,2,1", ["BPPBT"]),
    "numbered lists": ("".join(f"{at}{json.dumps(list(shoe))}" for at, shoe in enumerate(SHOES)), SHOES),
    "falling hand numbers": (csv("shoe,hand,winner", HANDS[::-1]), SHOES),
    "hands that fall in shoes that rise": (
        csv("shoe,hand,winner", sorted(HANDS, key=lambda row: (row[0], -row[1]))),
        SHOES,
    ),
    "a hand entered late": (csv("shoe,hand,winner", [*HANDS[:40], *HANDS[41:], HANDS[40]]), SHOES),
    "shuffled rows": (csv("shoe,hand,winner", random.Random(1).sample(HANDS, len(HANDS))), SHOES),
    "falling times of any name": (csv("updated_at,shoe,winner", timed()[::-1]), SHOES),
    "the time of an edit": (csv("updated_at,shoe,winner", changed(timed(), 9, 0, "2031-01-01 10:00:00")), SHOES),
    "a time that cannot be read": (csv("time,shoe,winner", changed(timed()[::-1], 70, 0, "n/a")), SHOES),
    "serial days": (csv("time,winner", [(47_000 + at / 1440, w) for at, w in enumerate(ALL)][::-1]), [ALL]),
    "a name used again": (csv("shoe,winner", [(shoe % 2, winner) for shoe, _, winner in HANDS]), SHOES),
    "tables side by side": (csv("shoe,winner", [row[::2] for row in sorted(HANDS, key=lambda row: row[1])]), SHOES),
    "columns from the bottom": (
        csv(
            "hand,Shoe 1,Shoe 2,Shoe 3", [(at, *row) for at, row in enumerate(zip_longest(*SHOES, fillvalue=""))][::-1]
        ),
        SHOES,
    ),
    **{f"newest first as {one}": (csv("time,shoe,winner", timed(one)[::-1]), SHOES) for one in SPELLINGS},
}

# A file's text, its true shoes, and the answer that gives them.
ASKED = {
    "hand numbers that count down": (
        csv("time,shoe,winner,hand", [(*row[:3], 70 - row[3]) for row in TIMED]),
        SHOES,
        "--order oldest_first",
    ),
    "hand numbers that count down, with no shoe": (
        csv("time,winner,hand", [(at, won, len(SHOES[shoe - 1]) + 1 - hand) for at, shoe, won, hand in TIMED]),
        SHOES,
        "--order oldest_first",
    ),
    "bead plates": (csv("", LAYOUTS["bead_plate"](SHOES)), SHOES, "--layout bead_plate"),
    "a streak a line": ("\n".join(streaks(SHOES[0])), SHOES[:1], "--layout run_lengths"),
    "lengths without the ones": ("B P2 B P B P B3 P B", ["BPPBPBPBBBPB"], "--layout run_lengths"),
    "empty lines": ("\n\n".join("\n".join(shoe) for shoe in SHOES), SHOES, "--layout shoe_blocks"),
    "shoes side by side": (
        csv("hand,winner,hand,winner", [(at, ALL[at], at, ALL[20 + at]) for at in range(20)]),
        [ALL[:20], ALL[20:40]],
        "--layout shoe_columns",
    ),
    "last hands like totals": (
        csv("winner,stake", [*((winner, "") for winner in ALL[:20]), ("B", 5), ("P", 5)]),
        [ALL[:20] + "BP"],
        "--layout hand_rows",
    ),
    "newest first by day": (csv("date,shoe,winner", timed("%F", 9, days=5)[::-1]), SHOES, "--order newest_first"),
    "only the shoes backwards": (csv("time,shoe,winner", BY_SHOE_BACKWARDS), SHOES, "--order newest_first"),
    "falling shoe numbers": (csv("shoe,winner", [row[::2] for row in HANDS][::-1]), SHOES, "--order newest_first"),
    "falling numbers of any name": (csv("n,winner", [row[1:] for row in HANDS][::-1]), SHOES, "--order newest_first"),
    "rows numbered from the newest": (
        csv("round,time,shoe,winner", [(at, *row) for at, row in enumerate(timed()[::-1])]),
        SHOES,
        "--order newest_first",
    ),
    "falling references": (
        csv("ref,winner", [(f"GC-{1000 + at}X", w) for at, w in enumerate(ALL)][::-1]),
        [ALL],
        "--order newest_first",
    ),
    "a title that says so": ("\n".join(["Results (newest first)", *ALL[::-1]]), [ALL], "--order newest_first"),
    "nested shoes that fall": (
        json.dumps([{"shoe": at, "results": [*shoe]} for at, shoe in enumerate(SHOES)][::-1]),
        SHOES,
        "--order newest_first",
    ),
    "two games in turn": (
        csv("game,winner", [(f"Speed Baccarat {'AB'[at % 2]}", w) for at, w in enumerate(SHOES[0])]),
        [SHOES[0][::2], SHOES[0][1::2]],
        "--shoe-column game",
    ),
    "no ties, beside stakes": (csv("market,stake", [(w, 10) for w in "BPPB" * 4]), ["BPPB" * 4], "--column market"),
    "dated shoes": (
        csv("date,results", [(f"2030-03-1{at}", s) for at, s in enumerate(SHOES)][::-1]),
        SHOES,
        "--order newest_first",
    ),
    "dated lines": (
        "\n".join([f"2030-03-1{at} {s}" for at, s in enumerate(SHOES)][::-1]),
        SHOES,
        "--order newest_first",
    ),
    "captions": ("\n".join([f"Shoe {at}: {s}" for at, s in enumerate(SHOES, 1)][::-1]), SHOES, "--order newest_first"),
    "day or month first": (
        csv("date,results", [("01/02/2030", SHOES[0]), ("02/01/2030", SHOES[1])]),
        SHOES[:2],
        "--order oldest_first",
    ),
    "midnight under one date": (
        csv("date,time,shoe,winner", timed("2030-03-15,%H:%M", 22)),
        SHOES,
        "--order oldest_first",
    ),
    "a 12-hour clock": (csv("time,shoe,winner", timed("%I:%M", 11)[::-1]), SHOES, "--order newest_first"),
    "a mistyped time": (
        csv("time,shoe,winner", changed(timed(), 30, 0, "2029-03-15 20:30:07")),
        SHOES,
        "--order oldest_first",
    ),
    "a mistyped hand number": (csv("shoe,hand,winner", changed(HANDS, 40, 1, 411)), SHOES, "--order oldest_first"),
    "times that cannot be read": (csv("time,shoe,winner", timed("%M past %H")), SHOES, "--order oldest_first"),
    "shuffled times": (csv("time,shoe,winner", random.Random(1).sample(timed(), len(ALL))), SHOES, "--order by_time"),
    "a session": (csv("session,winner", [row[::2] for row in HANDS]), SHOES, "--shoe-column session"),
    "a session within a shoe": (csv("session,winner", [row[::2] for row in HANDS]), [ALL], "--shoe-column none"),
    "shoes with no header": (csv("", [row[::2] for row in HANDS]), SHOES, "--shoe-column 1"),
    "days of play": (csv("time,winner", [row[::2] for row in timed(days=3)]), SHOES, "--shoe-column time"),
    "one name on three days": (
        csv("date,shoe,winner", [(t, 1, w) for t, _, w in timed("%F", 9, 3)]),
        SHOES,
        "--shoe-column date",
    ),
    "a name that comes back": (
        csv("shoe,winner", [(shoe % 2, winner) for shoe, hand, winner in HANDS if hand <= 20]),
        [SHOES[0][:20] + SHOES[2][:20], SHOES[1][:20]],
        "--shoe-column shoe",
    ),
    "a shoe of one hand": (
        "shoe,winner\n" + "1,B\n１,P\n" * 5 + "l,B\n" + "2,P\n" * 9,
        ["BP" * 5, "B", "P" * 9],
        "--shoe-column shoe",
    ),
    "two keys": (json.dumps({"history": list(SHOES[0]), "hands": list(SHOES[1])}), SHOES[:1], "--column history"),
    **{
        f"winners under {header}": (
            csv(header, [(side, "yes") for side in SHOES[0]]),
            SHOES[:1],
            f"--column {header.split(',')[0]}",
        )
        for header in ("my_side,x", "Played,x", "side,correct", "x,Hit?", "side,stake")
    },
}

# A file that no option reads, and what it is told.
REFUSED = {
    "picks": (csv("hand,my_side,correct", [(at, "B", "yes") for at in range(9)]), "Add a column `winner`"),
    "shares": ("result,share\nBanker,0.46\nPlayer,0.45\nTie,0.09", "no hands"),
    "a log": ("\n".join(f"10:0{at} [INFO] saved hand: id={at}, winner={ALL[at]}" for at in range(9)), "winners alone"),
}


@pytest.mark.parametrize("name", READ)
def test_what_is_certain_is_read_with_no_option(name):
    text, shoes = READ[name]
    assert shoes_in(write("a.csv", text)) == (shoes or [re.sub("[, ]", "", line) for line in text.split("\n")])


@pytest.mark.parametrize("name", ASKED)
def test_a_doubt_stops_and_every_answer_that_it_offers_works(name):
    text, shoes, answer = ASKED[name]
    with pytest.raises(DataError) as asked:
        read_recorded(write("a.csv", text))
    offered = dict(re.findall(r"(?m)^  (--\S+ .+?): .* from (\w+)\)$", str(asked.value)))
    assert answer in offered
    for option, pictured in offered.items():
        flag, value = shlex.split(option)
        found = answers("a.csv", **{flag[2:].replace("-", "_"): value})
        assert found[0][0].startswith(pictured)
        assert option != answer or found == [shoes]


@pytest.mark.parametrize("name", REFUSED)
def test_no_option_is_advised_where_none_gives_the_hands(name):
    text, advice = REFUSED[name]
    with pytest.raises(DataError, match=advice) as refusal:
        read_recorded(write("a.csv", text))
    assert "--" not in str(refusal.value)


def test_digits_between_spaces_are_read_as_advised():
    write(
        "a.txt", "\n".join(f"{at * at % 7} {at % 3 * 4} 10 {'PBT'.index(winner)}" for at, winner in enumerate(ALL[:12]))
    )
    with pytest.raises(DataError, match="--column.*--codes"):
        read_recorded("a.txt")
    assert shoes_in("a.txt", column="4", codes={0: "player", 1: "banker", 2: "tie"}) == [ALL[:12]]


def test_a_table_of_streaks_is_not_read_as_hands():
    rows = [(at, streak[0], len(streak)) for at, shoe in enumerate(SHOES) for streak in streaks(shoe)]
    with pytest.raises(DataError, match="(?s)may be a streak.*as in B3 P1 B2"):
        read_recorded(write("a.csv", csv("shoe,winner,x", rows)))


def test_fair_shoes_lose_no_hand_as_a_repeat():
    rng = random.Random(0)
    for sizes in ([80] * 3000, [8] * 3000, [rng.randint(1, 30) for _ in range(3000)], [100_000]):
        shoes = ["".join(rng.choices("BPT", (4586, 4462, 952), k=size)) for size in sizes]
        assert shoes_in(write("a.txt", "\n".join(shoes)), layout="shoe_rows") == shoes


@pytest.mark.parametrize(("end", "start"), [(150, 40), (150, 124), (124, 60), (100, 70), (180, 0)])
def test_files_that_overlap_give_each_hand_once(end, start):
    write("log/1.csv", csv("shoe,hand,winner", HANDS[:end]))
    write("log/2.csv", csv("shoe,hand,winner", HANDS[start:]))
    assert shoes_in("log") == SHOES


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("id", lambda at: 500 + at),
        ("game_id", lambda at: f"{random.Random(at).getrandbits(48):x}"),
        ("timestamp", lambda at: 1_900_000_000 + 45 * at),
        ("time", lambda at: datetime(2030, 3, 15, 20) + timedelta(minutes=at)),
    ],
)
def test_files_that_share_a_few_hands_are_joined_by_their_ids_or_times(name, value):
    rows = [(value(at), shoe, winner) for at, (shoe, _, winner) in enumerate(HANDS)]
    write("log/1.csv", csv(f"{name},shoe,winner", rows[:90]))
    write("log/2.csv", csv(f"{name},shoe,winner", rows[80:]))
    assert shoes_in("log") == SHOES


@pytest.mark.parametrize(("header", "columns"), [("hand,winner", slice(1, 3)), ("shoe,winner", slice(0, 3, 2))])
def test_a_shoe_goes_on_into_the_next_file_by_its_name_or_its_numbers(header, columns):
    write("log/1.csv", csv(header, [row[columns] for row in HANDS[:90]]))
    write("log/2.csv", csv(header, [row[columns] for row in HANDS[90:]]))
    assert shoes_in("log") == SHOES


@pytest.mark.parametrize("header", ["shoe,winner", "round,winner"])
def test_short_files_stay_apart_under_one_name_or_one_count(header):
    for first in (0, 30):
        rows = [(at + 1 if "round" in header else 1, ALL[at]) for at in range(first, first + 30)]
        write(f"log/{first}.csv", csv(header, rows))
    assert shoes_in("log") == [ALL[:30], ALL[30:60]]


def test_json_by_columns_and_shoes_under_generated_ids_are_asked_about():
    write("diary.json", json.dumps({"shoe": [1] * 60, "my_side": [*SHOES[0]], "profit": [5] * 60}))
    with pytest.raises(DataError, match="'my_side' may hold bets"):
        read_recorded("diary.json")
    shoes = {
        key: {"hands": [{"winner": one} for one in shoe]} for key, shoe in zip(("-a", "-b", "-c"), SHOES, strict=True)
    }
    assert SHOES in answers(write("keyed.json", json.dumps({"shoes": shoes})))


def test_a_record_pasted_twice_has_none_of_its_own_shoes_in_the_holdout():
    write("a.txt", "\n".join(SHOES * 2))
    result = run("flat", config={"recorded": {"path": "a.txt", "holdout": "50%"}})
    assert result.manifest["run"]["recorded"]["shoes"] == len(SHOES)
    assert "180 hands repeat others" in result.notes[0]


def test_a_long_record_is_one_shoe_and_says_so():
    data = read_recorded(write("a.txt", "\n".join(ALL)))
    assert (letters_of(data), "nothing divides 180 hands" in data.notes[0]) == ([ALL], True)


@pytest.mark.parametrize(
    ("text", "shoes"),
    [
        ("PBB", ["BBP"]),
        ("P\nB\nB", ["BBP"]),
        ("PBB\nTP", ["TP", "PBB"]),
        ("Shoe 1,Shoe 2\nP,T\nB,P", ["BP", "PT"]),
        ("winner,x\nP,a\nB,a", ["BP"]),
    ],
)
def test_newest_first_turns_the_rows_over_or_the_only_line(text, shoes):
    assert shoes_in(write("a.csv", text), order="newest_first") == shoes


@pytest.mark.parametrize(
    ("header", "hand", "gap", "total"),
    [
        ("winner,note", "{1},", [], "{},{}"),
        ("winner,stake", "{1},10", [[","], ["Totals,"]], "{},{}"),
        ("hand,winner,note", "{},{},", [[",,"]], ",{},{}"),
        ("hand,winner", "{},{}", [], "{1},{0}"),
    ],
)
def test_totals_with_a_side_where_the_winner_belongs(header, hand, gap, total):
    rows = [[hand.format(*row)] for row in enumerate(SHOES[0], 1)]
    totals = [[total.format(side, SHOES[0].count(side[0]))] for side in ("Banker", "Player", "Tie")]
    data = read_recorded(write("a.csv", csv(header, rows + gap + totals)))
    assert (letters_of(data), "3 row(s) of totals" in " ".join(data.notes)) == (SHOES[:1], True)


def test_last_hands_are_not_taken_for_totals():
    shoe = "BBPP" * 5 + "BP"
    assert shoes_in(write("a.csv", csv("winner,stake", [(winner, 25) for winner in shoe]))) == [shoe]


def test_a_sheet_of_predictions_is_asked_about():
    with xlsxwriter.Workbook("a.xlsx") as book:
        for name, shoe in zip(("Predictions", "Hands"), SHOES, strict=False):
            book.add_worksheet(name).write_column(0, 0, shoe)
    assert answers("a.xlsx") == [SHOES[1:2], SHOES[:1]]


def test_hands_above_blocks_of_picks_send_nobody_to_a_hidden_sheet():
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet("Play")
        sheet.write_row(0, 0, ["Hands", *ALL[:30]])
        for row in (2, 5):
            sheet.write_row(row, 0, ["Pick", *ALL[30 * row :][:30]])
            sheet.write_row(row + 1, 0, ["Result", *"WL" * 15])
        hidden = book.add_worksheet("Old")
        hidden.write_column(0, 0, SHOES[2])
        hidden.hide()
    with pytest.raises(DataError, match="winners alone") as refusal:
        read_recorded("a.xlsx")
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize("second", [slice(90, None), slice(89, None), slice(75, None), slice(30, None)])
@pytest.mark.parametrize("names", [("a", "b"), ("jan", "feb")])
def test_exports_in_a_folder_are_joined_by_their_times_and_numbers(names, second):
    for name, rows in zip(names, (TIMED[:90], TIMED[second]), strict=True):
        write(f"exports/{name}.csv", csv("time,shoe,winner,hand", rows))
    write("exports/within.csv", csv("time,shoe,winner,hand", TIMED[130:160]))
    assert shoes_in("exports") == SHOES


def test_an_encoding_that_hides_a_column_s_name_is_not_passed_over():
    Path("a.csv").write_bytes(csv("靴,x", [row[::2] for row in HANDS]).encode("gbk"))
    assert SHOES in answers("a.csv")
    assert shoes_in("a.csv", encoding="GBK") == SHOES
    with pytest.raises(DataError, match="not in utf-9.*--encoding"):
        read_recorded("a.csv", encoding="utf-9")


def test_the_options_reach_the_reader_from_the_terminal_and_from_a_config():
    Path("a.txt").write_bytes("\n".join("庄庄闲").encode("gbk"))
    said = lab("shoes", "a.txt", "--encoding", "gbk", "--order", "newest_first", "--csv").stdout
    assert re.findall("banker,,|player,,", said) == ["player,,", "banker,,", "banker,,"]
    recorded = {"path": "a.txt", "encoding": "gbk", "order": "newest_first"}
    result = run("flat", config={"recorded": recorded}, out="out")
    assert result.trajectories["winner"].to_list() == ["player", "banker", "banker"]
    assert quietly(backtest, "out/run.yaml").trajectories.equals(result.trajectories)


@pytest.mark.parametrize("library", [pl, pd])
def test_a_frame_is_read_and_played_like_a_file(library):
    frame = library.DataFrame({"shoe": [1, None, 2, 2], "winner": ["B", "P", None, "T"]})
    assert shoes_in(frame) == ["BP", "T"]
    assert shoes_in(frame["winner"]) == ["BPT"]
    assert run("flat", config={"recorded": frame}, out="out").sessions["profit"].to_list() == [-0.5, 0]
    assert run("flat", config={"recorded": {"path": frame, "holdout": 0.5}}).summary["profit_total"][0] == -0.5
    with pytest.raises(ConfigError, match="`recorded` was a DataFrame"):
        backtest("out/run.yaml")


def test_a_pandas_index_of_times_gives_the_order():
    frame = pd.DataFrame({"winner": list(SHOES[0])}, pd.date_range("2030-01-01 10:00", periods=60, freq="min"))
    assert shoes_in(frame[::-1]) == SHOES[:1]


def test_binary_columns_in_parquet():
    columns = {"shoe": [b"\xff", b"\xff", b"\xfe"], "winner": [b"B", b"P", b"T"], "parts": [[b"\xff"]] * 3}
    pl.DataFrame(columns).write_parquet("a.parquet")
    assert shoes_in("a.parquet") == ["BP", "T"]


def test_run_lengths_join_only_lines_of_one_streak():
    assert shoes_in(write("a.txt", "\n".join(SHOES)), layout="run_lengths") == SHOES
    assert shoes_in(write("a.txt", "BBB\nP\nB2"), layout="run_lengths") == ["BBBPBB"]
