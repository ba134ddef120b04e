"""A row's action keeps apart what its stat block added to the words that are not played.

Those then stay when the row is filled in again, and the row's own old words do not.
"""

import re
from zlib import crc32

from sqlite_utils import Database

from bot.storage.versions.stored_json import Json, rewrite_action_lists

# The CRC-32 of each text that followed "Not played:" in the rows of release 0.3.0.
_OWN_WORDS = """
    0037edb1 008850ba 01aedeaf 06614926 0ab2e796 0abc51da 0b4a45b4 0ce83491 0d35b6e4 0de3dff1
    0f6030ee 10055ad7 1094e494 13bbdfe5 14101399 14a7ce88 169308dd 16d02b9b 188e10dc 18b16858
    18b5efee 1c40a475 1e347bc3 1e45a933 1ec4b08a 1ef91d74 1f266bc3 2064599d 207f34ee 20e41cc9
    21e7a8e2 25e4c3d2 26d96767 28a066b1 2969eaa4 29fd7ce4 2a6e967c 2b1eec84 2b81a0d8 2dd386cc
    2e014137 2f90f97a 2fbe00bd 32db0427 34dd32cb 35333b35 35b09f99 35f53721 42a6d669 4390ceed
    44901377 44d09052 4a3bdf50 5168756c 5299476a 591b3516 5aa7f5ca 5b163e24 5b8d4103 5dc5faa1
    5fbc4ace 601ebe55 62dce98e 632190e3 63ba3f25 66bb7446 6810256c 68b409c4 69a233cf 69a44188
    6bc5c1b1 6c2972a8 71a2edb8 734ba213 7431a6a7 7dfc1c6b 7f6250a9 80a9527e 825f1498 8517c921
    85e1df25 888856cb 890adca8 8a242e7f 8ae35522 8b47558c 8b7439f9 8c8e7449 8d681e58 8eee57c7
    905c0ee5 9120f54c 9598b01b 996f4d7f 9f0689cf 9fab50ec a021e3a8 a0b2bafe a210e4b8 a64deaeb
    a896dae1 a974d959 aa3b66c9 aaf11287 aaf812f4 abe05017 ac6097d6 afe72a00 b0f56db8 b19332b7
    b3f42ec3 b5037cc8 b56cc543 bbacf93f bce48088 bd38c770 be2807f2 bf0e1d91 bfdb7e13 bffcae72
    c477a124 c51e62df c52caccf ce5e54a5 cf21ce63 d07ee400 d4a2d853 d4b98a4c d60e25e1 db7b9b1e
    e295e275 e333a567 e446652f e56efaa1 e5a93e64 e65badb8 e74ff7f3 e9fce899 eaa90914 ecba3a7b
    ee926dff efa701c7 f1d8bf56 f2e5b7bc f3825dce f434c7d1 f65db286 f6f1eba4 fab9de8d ffdd8e71
"""
_LACKING = re.compile(r"Its effect, for lack of [^.]*\.")


def migrate(db: Database) -> None:
    rewrite_action_lists(db, _keep_apart)


def _keep_apart(action_list: Json) -> None:
    for action in action_list.get("actions", ()):
        if "row" in action and (note := _added_to(action.get("unread", ""))):
            action["row"]["note"] = note


def _added_to(unread: str) -> str:
    """What follows the longest opening that is a row's own."""
    for end in reversed([each.end() for each in re.finditer(r"\.", unread)]):
        opening = unread[:end]
        if f"{crc32(opening.encode()):08x}" in _OWN_WORDS or _LACKING.fullmatch(opening):
            return unread[end:].strip()
    return unread
