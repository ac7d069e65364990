// The rules of Hearts.

import { Game, type Knowledge, type Outcome, type Refusal, type View } from "teban";

import { drawBoard } from "./board.js";
import { choosePass, dealUnseen } from "./bot.js";
import { DECK, SUITS, SUIT_NAMES, faceOf, isCard, parseCard, pointsOf, rankOf, sorted, suitOf, triples } from "./cards.js";
import { PASSES, type Play, type SeatView } from "./view.js";

const SEATS = [0, 1, 2, 3];
const ALL_POINTS = 26;

export class Hearts extends Game<{ target: number }> {
  static id = "hearts";
  static title = "Hearts";
  static seats = ["north", "east", "south", "west"];
  static chance = true;
  static secrets = true;
  static revealAtEnd = true;
  static options = {
    target: { default: 100, min: 1, max: 500, description: "The game ends once a player has this many points." },
  };

  target = this.options.target;
  /** The points of the hands that are over. */
  totals = [0, 0, 0, 0];
  /** The points of the last of them. */
  handPoints: number[] = [];
  /** How many hands have been dealt. */
  deals = 0;
  hands: string[][] = [];
  isPassing = false;
  passed: string[][] = [[], [], [], []];
  /** The cards that have been played in this hand, and the points that each seat has taken in it. */
  played: string[] = [];
  taken = [0, 0, 0, 0];
  /** The suits that each seat has shown to lack. */
  voids = ["", "", "", ""];
  heartsBroken = false;
  trick: Play[] = [];
  lastTrick: { plays: Play[]; winner: number } | null = null;

  start(): void {
    this.deal();
  }

  legal(seat: number): string[] {
    const hand = this.hands[seat];
    return this.isPassing ? triples(hand) : hand.filter((card) => !this.brokenRule(hand, card));
  }

  apply(seat: number, action: string): object | void {
    return this.isPassing ? this.pass(seat, action.split(" ")) : this.play(seat, action);
  }

  outcome(): Outcome | undefined {
    if (this.played.length < DECK.length || Math.max(...this.totals) < this.target) return undefined;
    const fewest = Math.min(...this.totals);
    return { winners: SEATS.filter((seat) => this.totals[seat] === fewest), reason: "FEWEST_POINTS" };
  }

  scores(): number[] {
    return this.totals.map((points) => -points);
  }

  view(seat: number | undefined): View {
    const { target, totals, deals, isPassing, played, taken, voids, heartsBroken, trick, lastTrick } = this;
    const own = (cards: string[][]) => (seat === undefined ? [] : cards[seat]);
    const detail: SeatView = {
      ...{ target, totals, deals, isPassing, played, taken, voids, heartsBroken, trick, lastTrick },
      handPoints: this.handPoints,
      counts: this.hands.map((hand) => hand.length),
      hand: own(this.hands),
      passed: own(this.passed),
      received: isPassing ? [] : own(SEATS.map((seat) => this.receivedBy(seat))),
    };
    // The board is drawn from the detail alone, so it cannot show more.
    return { detail, text: detail.hand.join(" "), sections: drawBoard(detail, seat, this.seats), scores: this.scores() };
  }

  canonical(_seat: number, text: string): string {
    return sorted(
      text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(parseCard),
    ).join(" ");
  }

  refusal(seat: number, action: string): Refusal | undefined {
    const [cards, hand] = [action.split(" "), this.hands[seat]];
    if (!cards.every(isCard))
      return {
        reason: "MALFORMED_ACTION",
        message: "write a card as its rank and suit, such as 2C, 10H or QS",
        malformed: true,
      };
    if (this.isPassing && (cards.length !== 3 || new Set(cards).size !== 3)) {
      return { reason: "PASS_THREE_CARDS", message: `pass three different cards, such as ${this.defaultAction(seat)}` };
    }
    if (!this.isPassing && cards.length !== 1)
      return { reason: "PLAY_ONE_CARD", message: "the passing is over; play one card" };
    const missing = cards.find((card) => !hand.includes(card));
    if (missing) return { reason: "CARD_NOT_HELD", message: `you do not hold ${faceOf(missing)}`, locations: [missing] };

    const reason = this.brokenRule(hand, action);
    if (!reason) return undefined;
    const messages = {
      MUST_LEAD_TWO_OF_CLUBS: "the two of clubs leads the first trick",
      MUST_FOLLOW_SUIT: `you must follow suit, and you still have ${SUIT_NAMES[suitOf(this.trick[0]?.card ?? action)]}`,
      NO_POINTS_ON_FIRST_TRICK: "hearts and the queen of spades may not be played on the first trick",
      HEARTS_NOT_BROKEN: "you may not lead a heart until one has been played, or you have nothing else",
    };
    return {
      reason,
      message: `${messages[reason]}; play one of ${this.legal(seat).map(faceOf).join(" ")}`,
      locations: [action],
    };
  }

  defaultAction(seat: number): string {
    if (this.isPassing) return choosePass(this.hands[seat]);
    return this.legal(seat).reduce((lowest, card) => (rankOf(card) < rankOf(lowest) ? card : lowest));
  }

  /** There are 286 ways to pass, which is too many for a short search. */
  static policy({ detail }: Knowledge<SeatView>, level: number): string | undefined {
    return detail.isPassing && level > 1 ? choosePass(detail.hand) : undefined;
  }

  /** A deal that fits what the seat knows. It ends with this hand, since later deals would only add noise. */
  static sample({ seat, detail, random }: Knowledge<SeatView>): Hearts {
    const { deals, isPassing, played, taken, heartsBroken, trick } = detail;
    const game = Object.assign(new Hearts(), { deals, isPassing, played, taken, heartsBroken, trick, target: 0 });
    game.hands = dealUnseen(detail, seat, random);
    // The points of earlier hands matter once this one can end the game.
    if (Math.max(...detail.totals) + ALL_POINTS >= detail.target) game.totals = detail.totals;
    game.turn = isPassing ? SEATS : seat;
    return game;
  }

  private brokenRule(hand: readonly string[], card: string) {
    if (this.played.length === 0) return card === "2C" ? undefined : "MUST_LEAD_TWO_OF_CLUBS";
    if (this.trick.length === 0) {
      const mayLead = suitOf(card) !== "H" || this.heartsBroken || hand.every((other) => suitOf(other) === "H");
      return mayLead ? undefined : "HEARTS_NOT_BROKEN";
    }
    const led = suitOf(this.trick[0].card);
    if (suitOf(card) !== led && hand.some((other) => suitOf(other) === led)) return "MUST_FOLLOW_SUIT";
    if (this.played.length < 4 && pointsOf(card) > 0 && !hand.every(pointsOf)) return "NO_POINTS_ON_FIRST_TRICK";
    return undefined;
  }

  private deal(): void {
    const deck = this.shuffled(DECK);
    this.hands = SEATS.map((seat) => sorted(deck.slice(13 * seat, 13 * seat + 13)));
    this.isPassing = PASSES[this.deals++ % 4].offset > 0;
    this.passed = SEATS.map(() => []);
    this.played = [];
    this.taken = SEATS.map(() => 0);
    this.voids = SEATS.map(() => "");
    this.heartsBroken = false;
    this.announce(`hand ${this.deals} is dealt`);
    for (const seat of SEATS) this.tell(seat, { hand: this.hands[seat] });
    this.turn = this.isPassing ? SEATS : this.firstLeader();
  }

  private pass(seat: number, cards: string[]): void {
    this.passed[seat] = cards;
    this.hands[seat] = this.hands[seat].filter((card) => !cards.includes(card));
    this.announce("passes three cards");
    if (this.passed.some((cards) => cards.length === 0)) return;

    for (const receiver of SEATS) {
      const received = this.receivedBy(receiver);
      this.hands[receiver] = sorted([...this.hands[receiver], ...received]);
      this.tell(receiver, { received });
    }
    this.isPassing = false;
    this.turn = this.firstLeader();
  }

  private play(seat: number, card: string): object | void {
    const led = suitOf(this.trick[0]?.card ?? card);
    if (suitOf(card) !== led && !this.voids[seat].includes(led)) this.voids[seat] += led;
    if (this.trick.length === 0 && led === "H" && !this.heartsBroken)
      this.voids[seat] = SUITS.filter((suit) => suit !== "H").join("");
    this.hands[seat] = this.hands[seat].filter((held) => held !== card);
    this.played.push(card);
    this.trick.push({ seat, card });
    this.heartsBroken ||= suitOf(card) === "H";
    this.announce(card);
    if (this.trick.length < 4) return;

    const winner = this.trick.reduce((best, play) =>
      suitOf(play.card) === led && rankOf(play.card) > rankOf(best.card) ? play : best,
    ).seat;
    const points = this.trick.reduce((sum, play) => sum + pointsOf(play.card), 0);
    this.taken[winner] += points;
    this.lastTrick = { plays: this.trick, winner };
    this.trick = [];
    this.turn = winner;
    if (this.played.length < DECK.length) return { winner, points };

    const shotTheMoon = this.taken.includes(ALL_POINTS);
    const handPoints = this.taken.map((points) => (shotTheMoon ? ALL_POINTS - points : points));
    this.handPoints = handPoints;
    this.totals = this.totals.map((total, seat) => total + handPoints[seat]);
    if (!this.outcome()) this.deal();
    return { winner, points, handPoints, shotTheMoon };
  }

  private receivedBy(seat: number): string[] {
    return this.passed[(seat + 4 - PASSES[(this.deals - 1) % 4].offset) % 4];
  }

  private firstLeader(): number {
    return this.hands.findIndex((hand) => hand.includes("2C"));
  }
}
