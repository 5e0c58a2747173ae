import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from tests.support.phone import Phone

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]


async def test_a_sixth_scenario_needs_only_the_two_files_on_its_page(club, monkeypatch):
    page = (ROOT / "docs" / "adding-a-scenario.md").read_text(encoding="utf-8")
    sources = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    for name, source in zip(("bot.scenarios.wager", "cogs.wager"), sources, strict=True):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec(source, vars(module))
    await module.setup(club.bot)
    await club.bot.tree.sync()

    anna, boris = Phone(club, club.anna), Phone(club, club.boris)
    await anna.slash("wager challenge", opponent=club.boris, dice="own")
    await boris.slash("wager accept")
    await anna.tap("2")
    await boris.tap("5")
    assert "Boris wins." in anna.reads
    assert "Wager" in await anna.slash("ledger")
