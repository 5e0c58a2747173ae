"""Taps and slash commands, turned into a game's actions. Both take the same path."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Refusal, require
from bot.frozen import one_line
from bot.games.game import Game
from bot.games.prompts import DICE, MAX_NAME, given_dice, view_of
from bot.games.service import Change, Games
from bot.scenarios.fields import Typed, read_answers
from bot.scenarios.stored import Action
from bot.scenarios.view import Barred, Form, PickRoster, Reckoning, Sheet, Tap
from bot.storage.drafts import Drafts
from bot.storage.games import Player
from bot.storage.rosters import RosterStore
from bot.ui import forms, merging, sheets
from bot.ui.address import MOVE, PAGE, SECRETS, Address
from bot.ui.cards import MAX_OPTIONS, Button, Card, Option, Part, Select
from bot.ui.moves import Cursor, commanded, not_now, prompts_for
from bot.ui.presenter import Presenter
from bot.ui.reply import Reply
from bot.ui.rosters import RosterDesk
from bot.ui.router import Router
from bot.ui.text import clip, escape
from bot.wording import shorten

_REOPEN = "f"
_IMPORT = "new"


class Host:
    def __init__(
        self,
        router: Router,
        games: Games,
        presenter: Presenter,
        drafts: Drafts,
        rosters: RosterStore,
        roster_desk: RosterDesk,
    ) -> None:
        self._games = games
        self._presenter = presenter
        self._drafts = drafts
        self._rosters = rosters
        self._roster_desk = roster_desk
        router.add(MOVE, self._on_move)
        router.add(SECRETS, self._on_secrets)
        router.add(_REOPEN, self._on_reopen)

    async def find(
        self, interaction: discord.Interaction, scenario: str | None = None, move: str | None = None
    ) -> int:
        """The game that a command is about: the caller's own here, or else the channel's.

        Where he has an aftermath as well as a newer game, it is the one that offers `move`.
        """
        store, channel = self._games.store, interaction.channel_id or 0
        mine = await store.live_games(interaction.user.id)
        mine = [row for row in mine if scenario in (None, row.scenario)]
        if not interaction.guild_id:
            require(len(mine) == 1, "Use that in the game's channel, or tap its buttons.")
            return mine[0].id
        playing = await store.playing_in(channel)
        if scenario:
            here = [row.id for row in mine if row.channel == channel]
            for each in here if move and here[1:] else ():
                if commanded(await self._games.peek(each), interaction.user.id, move or ""):
                    return each
            if here and playing not in here:
                return here[0]
        game = playing or await store.last_in(channel)
        if not game:
            raise Refusal("There is no game in this channel. /help shows how to start one.")
        return game

    async def command(
        self,
        reply: Reply,
        scenario: str | None,
        path: Sequence[str | None],
        typed: Mapping[str, Typed],
        otherwise: Action | None = None,
    ) -> None:
        """Make the move that `path` names, asking for whatever the command left out.

        If the move is not on offer, the scenario is given `otherwise`, so that it can say why not.
        """
        user = reply.user.id
        found = await self.find(reply.interaction, scenario, path[0])
        async with self._games.locked(found) as game:
            title = game.scenario.title
            require(scenario in (None, game.scenario.name), f"The game here is {title}.")
            cursor = commanded(game, user, path[0] or "")
            if not cursor:
                if otherwise and game.seats_of(user):
                    return await self.act(reply, game, otherwise)
                raise not_now(game, user)
            if _behind_the_screen(cursor):
                seats = game.seats_of(user)
                return await reply.show(sheets.pass_the_phone(game, view_of(game), seats))
            for name in path[1:]:
                if name and isinstance(cursor.move, PickRoster):
                    saved = [str(await self._rosters.id_of(user, name))]
                    return await self._pick_roster(reply, cursor, cursor.move, saved)
                if name is None or not isinstance(cursor.move, Sheet):
                    break
                cursor = cursor.named(name)
            given = {key: value for key, value in typed.items() if value is not None}
            complete = isinstance(cursor.move, Form) and all(
                field.key in given or not field.needs_answer for field in cursor.move.fields
            )
            await self._make(reply, cursor, given, submitted=bool(given) and complete)

    async def suggest(
        self,
        interaction: discord.Interaction,
        scenario: str | None,
        path: Sequence[str | None],
        current: str,
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete: the moves inside `path`, or a field's options, in the caller's view."""
        try:
            game = await self._games.peek(await self.find(interaction, scenario, path[0]))
            cursor = commanded(game, interaction.user.id, path[0] or "")
            if not cursor or _behind_the_screen(cursor):
                return []
            if isinstance(cursor.move, PickRoster):
                saved = await self._rosters.names(interaction.user.id)
                options: Mapping[str, str] = {name: name for name in saved.values()}
            else:
                options = cursor.options([name or "" for name in path[1:]])
        except Refusal:
            return []
        return [
            app_commands.Choice(name=clip(label, 100), value=key)
            for key, label in options.items()
            if current.casefold() in label.casefold()
        ][:MAX_OPTIONS]

    async def act(self, reply: Reply, game: Game, action: Action) -> None:
        """Send an action that answers no prompt. The caller holds the game's lock."""
        seats = game.playing_seats_of(reply.user.id) or game.seats_of(reply.user.id)
        change = await self._games.act(game, reply.interaction.id, next(iter(seats), None), action)
        await self._show(reply, change)

    async def give_dice(self, reply: Reply, game: Game, typed: str) -> None:
        """Answer the request for a player's own dice. The caller holds the game's lock."""
        cursor, waiting = commanded(game, reply.user.id, "auto"), game.table.waiting
        if not cursor or not waiting or cursor.prompt.key != DICE:
            raise Refusal("No dice are wanted from you now.")
        change = await self._commit(reply, cursor, given_dice(waiting.throw, typed))
        await self._show(reply, change, cursor)

    async def brief(self, reply: Reply, scenario: str) -> None:
        """Show again what the caller's last scored game here holds for him alone."""
        channel = reply.interaction.channel_id or 0
        game = await self._games.store.last_result_of(reply.user.id, channel, scenario)
        require(game, "You have no scored game of that scenario in this channel.")
        await self._on_secrets(reply, str(game))

    async def _on_move(self, reply: Reply, text: str) -> None:
        submitted = reply.interaction.type is discord.InteractionType.modal_submit
        typed = forms.submitted(reply.interaction) if submitted else {}
        await self._follow(reply, Address.parse(text), typed, submitted)

    async def _on_reopen(self, reply: Reply, draft: str) -> None:
        address, typed = await self._drafts.get(int(draft), reply.user.id)
        await self._follow(reply, Address.parse(address.partition(":")[2]), typed, False)

    async def _on_secrets(self, reply: Reply, text: str) -> None:
        game_id, _, seat = text.partition(":")
        game = await self._games.peek(int(game_id))
        seats, view = game.seats_of(reply.user.id), view_of(game)
        require(seats, "You are not playing in this game.")
        if len(seats) > 1 and not seat:
            return await reply.show(sheets.pass_the_phone(game, view, seats))
        own = int(seat) if seat and int(seat) in seats else seats[0]
        await reply.show(sheets.secret_card(game, view_of(game, own), own))

    async def _follow(
        self, reply: Reply, address: Address, typed: Mapping[str, Typed], submitted: bool
    ) -> None:
        async with self._games.locked(address.game) as game:
            cursor = await self._current(game, reply.user.id, address)
            cursor, rest = cursor.follow(address.path) if cursor else (None, ())
            if cursor and cursor.trail and isinstance(cursor.move, PickRoster):
                return await self._pick_roster(reply, cursor, cursor.move, rest)
            if cursor and cursor.trail and isinstance(cursor.move, Sheet) and _is_page(rest):
                page = int(rest[0].removeprefix(PAGE))
                return await reply.show(sheets.sheet(cursor, cursor.move, page=page))
            if cursor and cursor.trail and not rest:
                return await self._make(reply, cursor, typed, submitted, address.stamp)
            if not submitted and (card := sheets.renewed(game, reply.user.id, address)):
                return await reply.show(card)
            why = escape(str(not_now(game, reply.user.id, address.prompt)))
            if submitted and game.table.waiting:
                return await self._keep(reply, str(address), typed, why)
            if reply.from_private and not (cursor or submitted or game.table.waiting):
                return await reply.show(Card([why]))  # Its buttons will never work again.
            await reply.say(why)
            tapped = reply.interaction.message
            if not tapped or tapped.id != game.board_message or not game.seats_of(reply.user.id):
                return None
            if cursor or not await self._games.is_current(
                game, None, address.prompt, address.prompt_id
            ):
                # Discord may have failed after the last commit, and left the board behind.
                await self._presenter.refresh(reply, game, view_of(game))

    async def _current(self, game: Game, user: int, address: Address) -> Cursor | None:
        for cursor in prompts_for(game, user, address.seat):
            if cursor.prompt.key == address.prompt and await self._games.is_current(
                game, cursor.seat, address.prompt, address.prompt_id
            ):
                return cursor
        return None

    async def _make(
        self,
        reply: Reply,
        cursor: Cursor,
        typed: Mapping[str, Typed],
        submitted: bool,
        stamp: str = "",
    ) -> None:
        match cursor.move:
            case Tap(action=action):
                await self._show(reply, await self._commit(reply, cursor, action), cursor)
            case Form() as form if submitted:
                await self._submit(reply, cursor, form, typed, stamp)
            case Form(label=label, title=title, fields=fields) as form:
                typed, _ = merging.merge(form, stamp, typed)
                await reply.ask(forms.modal(title or label, _stamped(cursor, form), fields, typed))
            case PickRoster() as move:
                await self._pick_roster(reply, cursor, move, ())
            case Sheet() as move:
                await reply.show(sheets.sheet(cursor, move))
            case Reckoning() as move:
                await reply.show(await asyncio.to_thread(sheets.reckoning, cursor, move))
            case Barred(reason=reason):
                raise Refusal(reason)

    async def _submit(
        self, reply: Reply, cursor: Cursor, form: Form, typed: Mapping[str, Typed], stamp: str
    ) -> None:
        typed, clashes = merging.merge(form, stamp, typed)
        try:
            require(not clashes, " ".join(map(merging.told, clashes)))
            action = form.build(read_answers(form.fields, typed))
            change = await self._commit(reply, cursor, action)
        except Refusal as refusal:
            await self._keep(reply, _stamped(cursor, form), typed, escape(str(refusal)))
        else:
            await self._show(reply, change, cursor)

    async def _keep(self, reply: Reply, address: str, typed: Mapping[str, Typed], why: str) -> None:
        draft = reply.interaction.id
        await self._drafts.put(draft, reply.user.id, [address, typed])
        again = Button("Reopen the form", f"{_REOPEN}:{draft}", discord.ButtonStyle.primary)
        await reply.send(Card([why, again]))

    async def _pick_roster(
        self, reply: Reply, cursor: Cursor, move: PickRoster, rest: Sequence[str]
    ) -> None:
        if rest and rest[0] != _IMPORT:
            roster = await self._rosters.get(reply.user.id, int(rest[0]))
            change = await self._commit(reply, cursor, move.build(roster))
            return await self._show(reply, change, cursor)
        saved = await self._rosters.names(reply.user.id)
        if rest or not saved:
            return await self._roster_desk.ask(reply, str(cursor.address))
        options = [Option(str(roster_id), name) for roster_id, name in saved.items()]
        parts: list[Part] = [
            Select("Your rosters", f"{cursor.address}#{at}", options[at : at + MAX_OPTIONS])
            for at in range(0, len(options), MAX_OPTIONS)
        ]
        paste = Button("Paste or upload another", str(cursor.address.into(_IMPORT)))
        await reply.show(Card([f"**{escape(move.label)}**", *parts, paste, *sheets.back(cursor)]))

    async def _commit(self, reply: Reply, cursor: Cursor, action: Action) -> Change:
        actor = player_of(reply.user) if cursor.seat is None else cursor.seat
        return await self._games.act(
            cursor.game, reply.interaction.id, actor, action, cursor.prompt.key
        )

    async def _show(self, reply: Reply, change: Change, cursor: Cursor | None = None) -> None:
        secret = bool(cursor and cursor.prompt.secret)
        elsewhere = reply.interaction.channel_id != change.game.channel
        private = secret or elsewhere or reply.from_private or not change.public
        card = sheets.after_move(reply.user.id, change, cursor) if private else None
        await self._presenter.show(reply, change, card)
        await self._presenter.send_secrets(change, change.step.seat if secret else None)


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, shorten(one_line(user.display_name), MAX_NAME) or "A player")


def _behind_the_screen(cursor: Cursor) -> bool:
    """A shared phone makes secret choices only after it has been passed."""
    return bool(cursor.prompt.secret) and len(cursor.game.phone_of(cursor.seat or 0)) > 1


def _stamped(cursor: Cursor, form: Form) -> str:
    return str(replace(cursor.address, stamp=merging.stamp_of(form)))


def _is_page(rest: Sequence[str]) -> bool:
    return len(rest) == 1 and rest[0].startswith(PAGE)
