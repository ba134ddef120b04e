"""The words for each moment: where an effect ends with it, and where it runs steps."""

from rules.model.moment import Moment, OfferedAt
from rules.parsing.common.words import Words

_IT = "(?:it|I|you)"
_UNTIL_A = r"until (?:an? |the next |(?:my|its) next )?"
_TURN = "(?:its|my|your|each) turn"

ENDINGS: dict[Moment, Words] = {
    "damaged": Words("until damaged", r"until (?:it is )?damaged|until it takes (?:any )?damage"),
    "once": Words("once", r"once(?=$|[,)]| \(| or | until | for )"),
    "short_rest": Words("until a short rest", rf"{_UNTIL_A}short (?:or long )?rest"),
    "long_rest": Words("until a long rest", rf"{_UNTIL_A}long rest"),
    "turn_start": Words("until its turn starts", r"until its turn (?:starts|begins)"),
    "turn_end": Words("until its turn ends", r"until its turn ends"),
    "attacks": Words("until it attacks", rf"until {_IT} attacks?"),
    "casts": Words("until it casts", rf"until {_IT} casts?(?: a spell)?"),
    "harms": Words("until it harms", rf"until {_IT} (?:harms?|do(?:es)? harm)"),
    "misses": Words("until it misses", rf"until {_IT} miss(?:es)?"),
    "was_hit": Words("until it is hit", r"until (?:it is |I am )?hit"),
    "temp_spent": Words(
        "until its temporary HP are gone", r"until (?:its|my) temp(?:orary)? HP are gone"
    ),
    "at_zero": Words("until it would drop", rf"until {_IT} would drop"),
    "drops": Words("until it drops", r"until it drops"),
    "incapacitated": Words("until incapacitated", r"until (?:it is |I am )?incapacitated"),
    "speed_0": Words("until its speed is 0", r"until (?:its|my) speed is 0"),
    "source_drops": Words("until I drop", r"until (?:I|you) drop"),
}

# Each is followed by a colon, and then by its steps.
OPENINGS: dict[Moment, Words] = {
    "turn_start": Words("as its turn starts", rf"(?:as|when) {_TURN} (?:starts|begins)"),
    "turn_end": Words("as its turn ends", rf"(?:as|when) {_TURN} ends"),
    "attacks": Words("when it attacks", rf"when {_IT} attacks?"),
    "casts": Words("when it casts", rf"when {_IT} casts?(?: a spell)?"),
    "harms": Words("when it harms", rf"when {_IT} harms?"),
    "heals": Words("when it casts a healing spell", rf"when {_IT} casts? a healing spell"),
    "misses": Words("when it misses", rf"when {_IT} miss(?:es)?"),
    "fells": Words("when it fells a foe", rf"when {_IT} (?:fell|drop|kill)s? a foe"),
    "was_hit": Words("after it is hit", r"after (?:it is|I am|being) hit"),
    "damaged": Words("after it takes damage", rf"after {_IT} takes? damage"),
    "at_zero": Words("when it would drop", rf"when {_IT} would drop"),
    "drops": Words("when it drops", r"when it drops"),
    "incapacitated": Words("when it is incapacitated", r"when (?:it is|I am) incapacitated"),
    "speed_0": Words("when its speed is 0", r"when (?:its|my) speed is 0"),
    "source_drops": Words("when I drop", r"when (?:I|you) drop"),
    "dies": Words("when it dies", rf"when {_IT} dies?"),
    "ends": Words("when the effect ends", r"when (?:it|this|the effect|the spell) ends"),
}

OFFERS: dict[OfferedAt, Words] = {
    "foe_turn_start": Words(
        "offered as a foe's turn starts", r"offered as a foe's turn (?:starts|begins)"
    ),
    "foe_turn_end": Words("offered as a foe's turn ends", r"offered as a foe's turn ends"),
}
