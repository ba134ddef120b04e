"""What Discord's client sends when somebody fills in a command or a modal."""

from discord import AppCommandOptionType as Option
from discord import ComponentType

from tests.standin import payloads
from tests.standin.model import INVITED, Attachment, Channel, Json, Member, Role

_SCALARS = {Option.string: str, Option.integer: int, Option.number: float, Option.boolean: bool}
_BRANCHES = (Option.subcommand.value, Option.subcommand_group.value)


def command(commands: dict[str, Json], path: str, values: Json, focused: str | None = None) -> Json:
    """Options take their synced types. Ranges go unchecked, so a test can send bad input."""
    root, *branches = path.split()
    spec = _find(list(commands.values()), root, "the synced commands")
    resolved: Json = {}
    data = node = {"id": spec["id"], "name": root, "type": 1, "resolved": resolved}
    for name in branches:
        spec = _find(spec.get("options", []), name, f"/{path}")
        child = {"name": name, "type": spec["type"]}
        node["options"], node = [child], child

    options = spec.get("options", [])
    if any(each["type"] in _BRANCHES for each in options):
        raise LookupError(f"/{path} needs a subcommand")
    missing = {each["name"] for each in options if each.get("required")} - values.keys()
    if missing and not focused:
        raise LookupError(f"/{path} needs {sorted(missing)}")
    node["options"] = []
    for name, value in values.items():
        kind = _find(options, name, f"the options of /{path}")["type"]
        option = {"name": name, "type": kind}
        if name == focused:
            option |= {"value": str(value), "focused": True}
        else:
            option["value"] = _encode(Option(kind), value, resolved)
        node["options"].append(option)
    return data


def modal(form: Json, values: Json) -> Json:
    """Inputs are found by label, and a select takes a list of its options' labels."""
    unused = dict(values)

    def fill(label: str, field: Json) -> Json:
        filled = {"type": field["type"], "custom_id": field["custom_id"]}
        if "options" in field:
            by_label = {each["label"]: each["value"] for each in field["options"]}
            return filled | {"values": [by_label[each] for each in unused.pop(label, [])]}
        return filled | {"value": unused.pop(label, field.get("value", ""))}

    rows = []
    for row in form["components"]:
        if row["type"] == ComponentType.label.value:
            rows.append({"type": row["type"], "component": fill(row["label"], row["component"])})
        elif row["type"] == ComponentType.action_row.value:
            fields = [fill(each["label"], each) for each in row["components"]]
            rows.append({"type": row["type"], "components": fields})
    if unused:
        raise LookupError(f"The modal has no inputs labelled {sorted(unused)}")
    return {"custom_id": form["custom_id"], "components": rows}


def _find(specs: list[Json], name: str, where: str) -> Json:
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise LookupError(f"There is no {name!r} in {where}")


def _encode(kind: Option, value, resolved: Json) -> object:
    if kind in _SCALARS:
        return _SCALARS[kind](value)
    match value:
        case Member():
            entries = {"users": payloads.user(value), "members": payloads.member(value)}
        case Role():
            entries = {"roles": payloads.role(value)}
        case Channel():
            entries = {"channels": payloads.channel(value) | {"permissions": str(INVITED)}}
        case Attachment():
            entries = {"attachments": payloads.attachment(value)}
        case _:
            raise TypeError(f"{value!r} cannot fill an option of type {kind.name}")
    for section, payload in entries.items():
        resolved.setdefault(section, {})[str(value.id)] = payload
    return str(value.id)
