"""Members who tap whatever the bot has posted, old or new, and fill in its forms carelessly."""

import json
import re

from discord import ComponentType
from simcord.results import to_discord_message

from bot.messages.parts import taps
from bot.messages.parts.buttons import MOST_BUTTONS
from bot.messages.parts.tap import parse_id
from bot.storage import encounters, snapshots
from tests.standin.contract import message_limits
from tests.standin.model import embed_texts, walk

# The longest name, with all that Discord would read as markup.
ODD = "@everyone [a](http://x) `/undo` ||😀|| אב"
_MARKUP = re.compile(r"(?<!\\)(@everyone|\[a\]|http:|\|\|)")
_TYPED = {
    "name": ["Wolf", "Bless, Dodge", "Sword", ODD],
    "numbers": ["9, AC 12", "2d6", "", "20 HP, level 3 cleric, wis 16, DR 1", f"5 HP, {ODD}"],
    "attack": ["Bite +4 to hit, 2d4+2 piercing", f"{ODD}: +3 to hit, 1d6\nKick +1, 2", ""],
    "text": [
        "+5 to hit, 1d8+3 slashing",
        f"pool 3/short rest. Not played: {ODD}",
        "on a hit, 1d6 fire, 2/day",
        f'"{ODD}" (+1 AC), self, level 1. Not played: {ODD}',
        "when hit, reaction, halve damage",
        "",
    ],
    "amount": ["3", "2d6 fire", "30", "60"],
    "label": [ODD, ""],
    "damage": ["1d6", ""],
    "names": ["all", "Aria"],
    "roll": ["", "DC 12", "DC 12 dex, 2d6 fire, half"],
    "thrown": ["14", "20", "3, 17", ""],
}
_NUMBERS = ["1", "2", "15", ""]


class Tapper:
    """Checks what each member can read, after every tap."""

    def __init__(self, table, random, secrets):
        self.table, self.random, self.secrets = table, random, secrets
        self.members = [table.gm, table.ana, table.ben, table.eve]
        self.member, self.read, self.counts, self.history = table.gm, {}, {}, []
        self.checked = 0

    def messages(self, member):
        stored = self.table.env.backend.messages[self.table.channel.id]
        return [each for _, each in sorted(stored.items()) if each.visible_to(member.id)]

    def offers(self, member):
        """Each button and menu with its message, the latest first."""
        return [
            (message, each)
            for message in reversed(self.messages(member))
            for each in walk(message.components)
            if "custom_id" in each
        ]

    async def tap(self, *, but=()):
        """Mostly the same member goes on, with the latest buttons of a kind least tapped so far."""
        random = self.random
        if random.random() < 0.3:
            self.member = random.choices(self.members, [4, 3, 3, 1])[0]
        offers = [each for each in self.offers(self.member) if not isinstance(_tap(each[1]), but)]
        latest = [each for each in offers if each[0] is offers[0][0]]
        pool = random.choices([latest, offers[:40], offers], [5, 3, 2])[0]
        weights = [(1 + self.counts.get(type(_tap(each)), 0)) ** -2 for _, each in pool]
        message, component = random.choices(pool, weights)[0]
        await self.press(self.member, message, component)
        return self.member

    async def press(self, member, stored, component):
        message, id_ = to_discord_message(self.table.env, stored), component["custom_id"]
        kind = type(_tap(component))
        self.counts[kind] = self.counts.get(kind, 0) + 1
        self.history.append((member.actor.name, component.get("label"), id_))
        if component["type"] == ComponentType.button.value:
            result = await member.actor.click(message, custom_id=id_)
        else:
            self.history.append(picked := self._picked(component))
            result = await member.actor.select(message, picked, custom_id=id_)
        assert result.acknowledged
        if result.modal:
            self._check(member, json.dumps(result.modal, ensure_ascii=False))
            fields = [row["component"] for row in result.modal["components"]]
            values = {each["custom_id"]: self._filled(each) for each in fields}
            self.history.append(values := {key: each for key, each in values.items() if each})
            assert (await member.actor.submit_modal(result, values)).acknowledged

    def _picked(self, menu):
        values = [each["value"] for each in menu["options"]]
        return self.random.sample(values, self.random.randint(1, min(menu["max_values"], 2)))

    def _filled(self, field):
        if "options" in field:
            if field["custom_id"] == "check" and self.random.random() < 0.4:
                return []
            return self._picked(field)
        if field["type"] != ComponentType.text_input.value:
            return field["type"] == ComponentType.checkbox.value and self.random.random() < 0.2
        typed = self.random.choice([field.get("value"), *_TYPED.get(field["custom_id"], _NUMBERS)])
        if self.random.random() < 0.1:
            typed = ODD
        return (typed or "1" * field["required"])[: field["max_length"]]

    def check_messages(self):
        # One that Discord refuses never shows in the channel.
        requests = self.table.env.http_requests
        for body in (each.json for each in requests[self.checked :] if isinstance(each.json, dict)):
            assert not list(message_limits(body.get("data") or body)), body
        self.checked = len(requests)
        for member in self.members:
            for message in self.messages(member):
                text = "\n".join([message.content or "", *embed_texts(message.embeds)])
                if self.read.get((member, message.id)) != (text, message.components):
                    self.read[member, message.id] = text, message.components
                    assert not _MARKUP.search(text), text
                    assert not message.mention_everyone
                    labels = [each for each in walk(message.components) if "label" in each]
                    assert len(labels) <= MOST_BUTTONS, text
                    assert "went wrong" not in text, self.history[-3:]
                    self._check(member, text + json.dumps(_words(message.components)))

    def _check(self, member, text):
        if member is not self.table.gm:
            assert not self.secrets.search(re.sub(r'<[^>]*>|"wk:[^"]*"', "", text)), text

    async def fight(self):
        def load(db):
            row = encounters.live_in(db, self.table.channel.id)
            return row and snapshots.load(db, row.id, row.step)

        return await self.table.bot.service.worker.run(load, "read")

    def can_go_on(self, fight):
        """Whether the channel has a button that would end the present turn."""
        due = {each.id for each in fight.acting() if each.death_save_due}
        for tap in (_tap(each) for _, each in self.offers(self.table.admin)):
            ends = isinstance(tap, taps.EndTurn) or (
                isinstance(tap, taps.DeathSave) and tap.creature in due
            )
            if ends and tap.turn == fight.turn.id:
                return True
        return fight.turn.round == 0

    def unanswerable(self, fight):
        """The blows that wait for a creature in sight, and have no button in the channel."""
        offered = {getattr(_tap(each), "blow", None) for _, each in self.offers(self.table.admin)}
        waiting = (each for each in fight.waiting if not fight.find(each.target).hidden)
        return [b for b in waiting if b.id not in offered and not fight.find(b.asked).hidden]


def _tap(component):
    tap = parse_id(component["custom_id"])
    return parse_id(component["options"][0]["value"]) if isinstance(tap, taps.Choose) else tap


def _words(components):
    items = [item for each in walk(components) for item in (each, *each.get("options", ()))]
    return [item.get(key) for item in items for key in ("label", "placeholder", "description")]
