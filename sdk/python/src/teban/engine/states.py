"""Tables as the states that a gateway caches, and the table that a request points at."""

import hashlib
import json
import logging

from teban.engine.codec import Decoder, Encoder
from teban.engine.judge import follow
from teban.engine.rules import Catalog, Rules, Setup
from teban.engine.source import Source
from teban.engine.table import Move, Pending, Table
from teban.engine.values import Refusal
from teban.rules.v1.rules_pb2 import Point, State

CHECKSUM_BYTES = 8
# A response may take 2 MiB.
MAX_STATE_BYTES = 1 << 20
log = logging.getLogger("teban")


class States:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.source = Source(rules.game for rules in catalog.versions.values())
        self.revisions = {
            rules: hashlib.sha256(repr([key, self.source.digest]).encode()).hexdigest()[:32]
            for key, rules in catalog.versions.items()
        }
        self.unsaved: set[Rules] = set()

    def table_at(self, point: Point) -> Table:
        rules = self.catalog.find(point.game, point.rules_version)
        if point.HasField("state"):
            table, first = self.load(rules, point.state), None
        else:
            table, first = Table(rules.setup(point.setup, is_stored=True)), Move("start")
        try:
            follow(table, point.steps, first)
        except Refusal:
            if not (table.setup.has_secrets and point.steps):
                raise
            # The seat that asked would hear about another seat's step.
            raise Refusal("INVALID_LINE", "a stored step cannot be carried out") from None
        return table

    def save(self, table: Table) -> State | None:
        """Without a state, the gateway sends the whole line, which is only slower."""
        rules, game = table.setup.rules, table.game
        try:
            saved = [game.turn, table.rules.save_state(game)] if table.has_started else None
            encoded = Encoder(self.source.names).encode(saved)
        except (TypeError, RecursionError) as error:
            if rules not in self.unsaved:
                self.unsaved.add(rules)
                advice = (
                    "define `save_state` and `load_state`, or each move replays its whole match"
                )
                cause = "its state cannot be saved" if rules.has_secrets else error
                log.warning("%s: %s; %s", rules.game.id, cause, advice)
            return None
        setup = [table.setup.variant.id, dict(table.setup.options)]
        parts = [*setup, table.withdrawn, table.pending, encoded]
        data = json.dumps(parts, separators=(",", ":")).encode()
        if len(data) > MAX_STATE_BYTES:
            return None
        return State(data=checksum(data) + data, revision=self.revisions[rules])

    def load(self, rules: Rules, state: State) -> Table:
        unknown = Refusal("UNKNOWN_STATE", "send the setup and the whole line")
        stated, data = state.data[:CHECKSUM_BYTES], state.data[CHECKSUM_BYTES:]
        if state.revision != self.revisions[rules] or stated != checksum(data):
            raise unknown
        try:
            variant, options, withdrawn, pending, encoded = json.loads(data)
            table = Table(Setup(rules, rules.variants[variant], options))
            table.withdrawn = tuple(withdrawn)
            if pending:
                table.pending = Pending(Move(*pending[0]), *pending[1:])
            if encoded:
                turn, saved = Decoder(self.source.classes).decode(encoded)
                rules.game.load_state(table.game, saved)
                table.game._turn, table.has_started = turn, True
        except Exception as error:
            raise unknown from error
        return table


def checksum(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=CHECKSUM_BYTES).digest()
