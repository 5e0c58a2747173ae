"""Small lists of our own in the builders' formats, for tests and the benchmark."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
MAN, HORSE = "4 3 3 3 3 1 3 1 7", "8 3 0 3 3 1 3 1 5"
_SINGULAR = {"categories": "category"}


def stats(name, line):
    pairs = zip(STATS, line.split(), strict=True)
    values = [{"name": stat, "$text": value} for stat, value in pairs]
    return {"name": name, "typeName": "Model", "characteristics": values}


def pick(name, *children, type="upgrade", number=1, pts=0, slot="", rules=(), **more):
    """A BattleScribe selection."""
    return {
        "name": name,
        "type": type,
        "number": number,
        "costs": [{"name": "pts", "value": pts}] if pts else [],
        "categories": [{"name": slot, "primary": True}] if slot else [],
        "rules": [{"name": rule} for rule in rules],
        "selections": list(children),
        **more,
    }


def unit(name, *children, slot="Core", **more):
    return pick(name, *children, type="unit", slot=slot, **more)


def models(number, name, *children, **more):
    return pick(name, *children, type="model", number=number, **more)


def tree(*selections, **more):
    return {"name": "The Levy", "forces": [{"selections": list(selections)}], **more}


def as_json(roster):
    return json.dumps({"roster": roster}).encode()


def as_xml(roster):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, roster)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _fill(element, data):
    for key, value in data.items():
        if isinstance(value, list):
            group = SubElement(element, key)
            for item in value:
                _fill(SubElement(group, _SINGULAR.get(key, key[:-1])), item)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, json.dumps(value) if isinstance(value, bool) else str(value))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()


def workbook(**sheets):
    from openpyxl import Workbook

    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def option(name, points=0, active=True, **more):
    """One of Old World Builder's."""
    return {"name_en": name, "points": points, "active": active, **more}


LEVY = [
    unit(
        "Marshal",
        pick("General"),
        pick("Lance", pts=6),
        pick("Griffon", pts=200, rules=["Fly"], profiles=[stats("Griffon", "6 5 0 5 5 4 5 4 7")]),
        slot="Lord",
        pts=80,
        customName="Edric",
        profiles=[stats("Marshal", "4 6 5 4 4 3 6 4 9")],
    ),
    unit(
        "Spearmen",
        models(20, "Spearman", pts=120),
        pick("Hand Weapons and Shields"),
        pick("Standard Bearer", pick("Weir Banner", pts=25), pts=10),
        pick("Warden", pts=10, profiles=[stats("Warden", "4 3 3 3 3 1 3 2 7")]),
        profiles=[stats("Spearman", MAN)],
    ),
]
OLD_WORLD = [
    {
        "name_en": "Spearmen {levy}",
        "points": 5,
        "strength": 20,
        "command": [option("Warden (champion)", 5), option("Standard bearer", 5, active=False)],
        "equipment": [option("Hand weapons, Spears", 1, perModel=True), option("Bows", 2, False)],
        "specialRules": {"name_en": "Close Order, Fly (10)"},
    }
]
WARRIORS = [
    {"name": "Orla", "type": "Captain", "hero": True, "totalCost": 70, "headCount": 1, "Ld": 8},
    {"name": "Dogs", "type": "Warhound", "hero": False, "totalCost": 15, "headCount": 3, "xp": 0},
]
YAML_GROUP = """\
  - group: The Tollmen {105GC} (3 Warrior) [2XP]
    stats: M4, WS3, BS3, S3, T3, W1, I3, A1, Ld7, Sv-
    weapons: Spear, Dagger
    armour:
"""
BUILDER_TEXT = """\
Spearmen [145 pts]:
• 19x Spearman [114 pts]: Hand Weapon, Spear
• 1x Spearman [6 pts]: Hand Weapon, Standard Bearer [10 pts]
"""
TYPED = "Orla (Captain) 105 gc, 20 XP, sword\n  M4 WS4 BS4 S3 T3 W1 I4 A1 Ld8\n"
HEADINGS, ROW = ["Name", "Type", "Models", "Total", "Ld"], ["Tollmen", "Spearman", 12, 84, 7]


def every_format(times=1):
    """A list in each format, with its entries repeated."""
    levy = tree(*LEVY * times)
    sheet = [HEADINGS, *[ROW] * times]
    lines = [list(map(str, row)) for row in sheet]
    texts = {
        "Old World Builder JSON": json.dumps({"name": "Levy", "core": OLD_WORLD * times}),
        "Mordheim JSON": json.dumps({"name": "Watch", "warriors": WARRIORS * times}),
        "Mordheim YAML": "warband: Watch (Reikland)\nhenchmen:\n" + YAML_GROUP * times,
        "a builder's text": "# ++ Main Force ++\n## Core\n" + BUILDER_TEXT * times,
        "typed text": "Heroes\n" + TYPED * times,
        "CSV": "\n".join(map(",".join, lines)),
        "Markdown table": "\n".join(f"| {' | '.join(line)} |" for line in lines),
        "HTML table": "<table>{}</table>".format(
            "".join(f"<tr><td>{'</td><td>'.join(line)}</td></tr>" for line in lines)
        ),
    }
    return {
        "ros": as_xml(levy),
        "rosz": zipped({"levy.ros": as_xml(levy)}),
        "New Recruit JSON": as_json(levy),
        "xlsx": workbook(Army=sheet),
        **{name: text.encode() for name, text in texts.items()},
    }
