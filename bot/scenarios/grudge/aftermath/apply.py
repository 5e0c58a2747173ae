"""How each event changes a warband's books."""

from bot.scenarios.grudge.aftermath import events as e
from bot.scenarios.grudge.aftermath.books import Books, Owed, resized


def booked(books: Books, event: e.Booked) -> Books:
    match event:
        case e.InjuriesRolled():
            for patient in event.patients:
                books = _treated(books, patient)
            return books.but(injuries_known=True, begun=True)
        case e.DeadReported():
            for at in event.entries:
                books = _buried(books, at)
            return books.but(injuries_known=True, begun=True)
        case e.FateSettled():
            return _treated(books.but(fates=books.fates[1:]), event.patient)
        case e.Awarded():
            for award in event.awards:
                entry = books.entries[award.entry]
                if entry.experience is not None:
                    total = entry.experience + award.total
                    books = books.with_entry(award.entry, entry.but(experience=total))
            return books.but(awards=event.awards, owed=event.owed)
        case e.AdvanceRolled():
            return books.but(choosing=event.advance, begun=True)
        case e.AdvanceTaken(entry=at, stat=stat):
            risen = (*books.risen, (at, stat)) if stat else books.risen
            books = books.with_entry(at, event.after)
            return books.but(choosing=None, owed=books.owed[1:], risen=risen)
        case e.Promoted():
            return _promoted(books, event)
        case e.AdvanceRefused(entry=at, had=had):
            again = books.owed[0] if had else Owed(entry=at, talent=False)
            risen = (*books.risen, *((at, stat) for stat in had))
            return books.but(choosing=None, owed=(again, *books.owed[1:]), risen=risen)
    return books.but(closed=True)


def _treated(books: Books, patient: e.Patient) -> Books:
    at, injury = patient.entry, patient.injury
    # Others of the same group may have been buried since this one fell.
    now = books.entries[at]
    books = books.with_entry(at, injury.entry.but(count=now.count, points=now.points))
    if injury.dead:
        return _buried(books, at).but(fates=tuple(each for each in books.fates if each[0] != at))
    return books.but(
        earned=books.earned | {at: books.earned.get(at, 0) + injury.experience},
        fates=(*books.fates, *((at, fate) for fate in injury.fates)),
    )


def _buried(books: Books, at: int) -> Books:
    entry = books.entries[at]
    return books.with_entry(at, resized(entry, (entry.count or 0) - 1))


def _promoted(books: Books, event: e.Promoted) -> Books:
    """The new hero rolls an advance at once, and the rest of his group roll theirs again."""
    at, hero = event.entry, len(books.entries)
    owed = (Owed(entry=hero), Owed(entry=at, talent=False), *books.owed[1:])
    return (
        books.with_entry(at, event.rest)
        .with_entry(hero, event.hero)
        .but(choosing=None, owed=tuple(o for o in owed if o.entry != at or event.rest.count))
    )
