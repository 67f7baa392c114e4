"""The dealer gives every seed the cards that it has always had, on any processor."""

import hashlib

import llvmlite.binding as llvm
import numpy as np
import pytest

from baccarat_lab.codegen import native
from baccarat_lab.config.overrides import open_config
from baccarat_lab.dealing import kernels
from baccarat_lab.dealing.dealer import Dealer, dealer
from baccarat_lab.dealing.workspace import new_workspace
from baccarat_lab.engine import histogram_kernel as histogram_kernel
from baccarat_lab.engine import tally_kernel
from baccarat_lab.engine.shoes import Dealing
from baccarat_lab.errors import Notes, ignore
from baccarat_lab.planning.plan import make_plan
from baccarat_lab.run.playing.compiling import translate_one
from baccarat_lab.run.playing.job import Job

SHOES = 150  # for each case; with eight decks, about one in 700 has a biased pick that is drawn again

# By decks: with a cut card, and reshuffled for every hand. These are the cards of version 1.
RELEASED = {
    1: ("31ef72044216", "fd642000312d"),
    2: ("25435df58c07", "a822c5ef0918"),
    3: ("a6b6ee1783d5", "bb18169a7f0f"),
    4: ("4c02e9ea91f8", "116ff7f7718a"),
    5: ("de4847a8f7b7", "b78a30cd5e10"),
    6: ("bc07e75721ff", "2726d7503c8f"),
    7: ("5e5f57b3e71d", "c38f0c797fc5"),
    8: ("ea66c8fad141", "6060464b3ec9"),
    9: ("87de4ef4c8f5", "d6e76bd4c917"),
    10: ("69ef4338934a", "fdb13b2ff295"),
    11: ("91c4d8dec7c2", "a2ac68911b6f"),
    12: ("f71599d7b094", "b0aec25b4975"),
}


def fingerprint(dealer, decks, reshuffled):
    digest = hashlib.sha256()
    words = np.zeros(200, "<i8")
    for seed, cut_card in (0, 14), (7, 0), (2**63 - 1, 5), (12345, 26):
        dealing = Dealing(decks, reshuffled, cut_card)
        for most_hands in dealing.most_hands, dealing.most_hands // 2, 2, 1:
            workspace = new_workspace(seed, dealing, most_hands)
            for session in range(1, SHOES + 1):
                hands = dealer.deal(workspace.ctypes.data, session, 1 + session % 3, words.ctypes.data)
                digest.update(words[: 1 + hands].tobytes())
        digest.update(str(dealer.random_bits(dealer.stream(seed, decks), cut_card)).encode())
    return digest.hexdigest()[:12]


def fingerprints(dealer):
    return {decks: (fingerprint(dealer, decks, False), fingerprint(dealer, decks, True)) for decks in RELEASED}


def test_the_cards_are_those_of_the_release():
    assert fingerprints(dealer()) == RELEASED


def test_the_cards_are_the_same_without_wide_vectors():
    plainest = native.Target(native.host().triple, "generic")
    assert fingerprints(Dealer.of(native.Library(native.build(kernels.module(), plainest)))) == RELEASED


@pytest.mark.parametrize(
    "triple", ["aarch64-unknown-linux-gnu", "arm64-apple-macosx", "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"]
)
def test_the_dealer_and_a_session_loop_compile_elsewhere(triple):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    job = Job.of(make_plan(open_config({"strategies": ["martingale"]}, ()), Notes(ignore)))
    for kernel, name in {kernels: b"random_bits", tally_kernel: b"tally", histogram_kernel: b"count_hands"}.items():
        assert name in native.build(kernel.module(), native.Target(triple))
    assert b"play_all" in native.build(translate_one(job, job.contenders[0]).ir, native.Target(triple))
