"""A short Grudge Match, for the tests of what comes after a game."""


async def fight_to_the_aftermath(first, second, **options):
    """The Reds' leader puts the Blues' out of action, and the Blues rout by choice."""
    await first.slash("grudge challenge", opponent=second.member, **options)
    await second.tap("Accept")
    await first.slash("grudge warband", models=8, ld=8, name="Reds")
    await second.slash("grudge warband", models=8, ld=7, name="Blues")
    for phone in (first, second):
        await phone.slash("grudge nominate", champion="Leader")
    await first.slash("grudge begin")
    await first.slash("grudge casualty", who="1")
    await second.slash("grudge rout")
